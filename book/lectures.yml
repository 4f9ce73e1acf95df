# The lesson plans. The instructors' guide shows each as a table, and `make kit` makes its deck.
# `slides` names slides of that chapter's notebook. Allow about two minutes for each.
# `recap` is that part's line on the deck's last slide, and `set` is its homework.
# In a part that is `hands_on`, students work while one slide stays up.

activity:
  title: Computing a probability
  in_guide: false
  parts:
    - &activity
      minutes: 20
      chapter: 4
      do: Run the activity, "Computing a probability".
      slides: show compute collect vote result mend first second forced
      recap: Divide by the sum of the exponentials. Accuracy can miss a wrong denominator; the sum cannot.

single:
  title: From the sigmoid to MNIST
  parts:
    - minutes: 11
      chapter: 1
      do: Recall the sigmoid and Aug. Let the class steer the live figure.
      slides: task odds formula aug model patch live
      recap: The sigmoid turns one score into a probability.
    # The activity comes before softmax's formula, which is its answer.
    - minutes: 4
      chapter: 3
      do: Give each class its own score.
      slides: models small
      recap: Each class has its own weights, and its own score.
    - <<: *activity
      set: "4.2"
    - minutes: 14
      chapter: 2
      do: Work $[-5, 2, 4]$ on the board. Ask for a guess before you move the shift.
      slides: table formula soft temperature ask-shift live shift
      recap: Softmax is a soft argmax. Only differences of scores matter.
      set: "2.3"
    - minutes: 7
      chapter: 3
      do: Write the ten-term denominator. Follow the real 3.
      slides: ten path votes
      set: "3.2"
    - minutes: 4
      chapter: 4
      do: Show that training with the mistake does cost accuracy.
      slides: ask-training training
    - minutes: 11
      chapter: 8
      do: Fit MNIST live, with Train in [the lab](lab.ipynb). Its five epochs reach 92%, and the slide's optimum 92.6%. Show the weights. Have a student draw a digit.
      slides: sets accuracy weights live errors
    - minutes: 9
      chapter: 9
      do: Show the same model passing 99%. End on the summary.
      slides: deskew edges cells result
      recap: The model reads 92.6% of digits from pixels, and 99.3% from better features.

lecture-1:
  title: "Lecture 1 of 3: the model"
  parts:
    - minutes: 15
      chapter: 1
      do: Odds, the sigmoid, and 3 against 8.
      slides: task odds formula aug model patch live others
      recap: The sigmoid turns one score into a probability, which is enough for two classes.
      set: 1.2 1.3
    - minutes: 20
      chapter: 2
      do: Softmax by hand, shift and temperature. Exercise 2.1 in pairs.
      slides: task table formula pairs soft temperature ask-shift live shift
      recap: Softmax exponentiates the scores, and divides by their total. Only their differences matter.
      set: 2.2 2.3
    - minutes: 15
      chapter: 3
      do: Ten vectors, shapes and decision regions.
      slides: models small ten formula path matrix ask-borders regions
      recap: Softmax regression has one vector of weights for each class. Its borders are straight.
      set: 3.2 3.3

lecture-2:
  title: "Lecture 2 of 3: probabilities and loss"
  parts:
    - <<: *activity
      set: 4.2 4.3
    - minutes: 10
      chapter: 5
      do: Break the naive code, then mend it.
      slides: naive overflow maximum log patch
      recap: Subtract the largest score first, and take logarithms on paper.
      set: 5.2 5.3
    - minutes: 20
      chapter: 6
      do: From the likelihood to the gradient. Leave convexity as reading.
      slides: likelihood loss cost split scores errors weights trip matrix first
      recap: The loss is the mean of $-\ln p$. Its gradient is error times input.
      set: 6.2 6.3

lecture-3:
  title: "Lecture 3 of 3: training"
  parts:
    - minutes: 15
      chapter: 7
      do: Step sizes and the penalty.
      slides: rule live matrix mnist batches separable penalty
      recap: Training steps against the gradient. A penalty keeps the weights finite.
      set: 7.2 7.5
    - minutes: 20
      chapter: 8
      do: Validation, the weights and the errors. Fit MNIST live, with Train in [the lab](lab.ipynb). Its five epochs reach 92%, and the slide's optimum 92.6%.
      slides: sets ask-penalty penalty accuracy weights live confusion errors ask-neighbours
      recap: Choose settings on validation data. On pixels, the model reads 92.6%.
      set: "8.3"
    - minutes: 10
      chapter: 9
      do: Better features.
      slides: deskew edges cells ask-features result
      recap: With better features, the same model reads 99.3%.
      set: "9.2"
    - minutes: 5
      chapter: 10
      do: Photograph a student's 0 to 9. Set the rest as reading.
      slides: one shoe own
      recap: A test score holds only for data like the test set.

lab-session:
  title: "Lab: train your own"
  parts:
    - minutes: 5
      chapter: Lab
      do: Recall the three lines. Students open the lab in pairs, one computer to a pair.
      slides: opening loop
    - minutes: 15
      chapter: Lab
      do: Pairs write the three functions, and train. After ten minutes, let them use the book's code.
      slides: train
      hands_on: true
    - minutes: 23
      chapter: Lab
      do: The five experiments. Take a guess from the room before each.
      slides: ask-step step ask-mistake mistake ask-maximum maximum ask-penalty penalty ask-features features
    - minutes: 7
      chapter: Lab
      do: Pairs try to fool their model, and then compare test scores.
      slides: model takeaways
      hands_on: true

networks:
  title: From softmax to neural networks
  parts:
    - minutes: 4
      chapter: 9
      do: Recall that features took the model past 99%.
      slides: result network
    - minutes: 24
      chapter: A
      do: One hidden layer. Work the backward pass on the board.
      slides: xor features model straight blame backward zero result units hump torch
      recap: A hidden layer learns the features. Backpropagation sends the errors back through the weights.
      set: A.2 A.3
    - minutes: 22
      chapter: B
      do: The same model predicts the next letter. Let the class steer the live figure.
      slides: opening count shares perplexity context sample live last attention mask
      recap: A language model samples from a softmax over tokens. Attention is a softmax over positions.
      set: B.1 B.3
