# The lesson plans. The instructors' guide shows each as a table, and `make kit` makes its deck.
# `slides` names slides of that chapter's notebook. Allow about two minutes for each.
# `recap` is that part's line on the deck's last slide. `set` and `read` are its homework.
# A plan's `ending` is what to say on that slide.
# In a part that is `hands_on`, students work while one slide stays up.

activity:
  title: Computing a probability
  in_guide: false
  parts:
    - &activity
      minutes: 20
      chapter: 4
      do: The activity. Pairs try to use a formula with an error in it.
      slides: show compute collect vote result mend first second forced
      recap: Check that probabilities sum to 1. Accuracy can miss a wrong denominator.

single:
  title: From the sigmoid to MNIST
  ending: Ask for the softmax of $[1, 1, 1]$, and of $[101, 101, 101]$. **Answer.** One third each, both times.
  parts:
    - minutes: 12
      chapter: 1
      do: The sigmoid and Aug. Let the class steer the live figure.
      slides: task odds formula aug model patch live training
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
      recap: Softmax is $p_k = e^{z_k} / \sum_j e^{z_j}$. Only differences between scores matter.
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
      do: The accuracy, the weights and the errors. Fit MNIST live in the web book's [lab](lab.ipynb), whose short run reaches 92%, where full training gives 92.6%. Have a student draw a digit.
      slides: sets accuracy weights live errors
    - minutes: 8
      chapter: 9
      do: Show the same model passing 99%. End on the summary.
      slides: deskew edges cells result
      recap: The model reads 92.6% of digits from pixels, and 99.3% from better features.

lecture-1:
  title: "Lecture 1 of 3: the model"
  ending: Ask for the softmax of $[7, 7, 7]$. **Answer.** One third each. Next time, we tell good weights from bad.
  parts:
    - minutes: 15
      chapter: 1
      do: Odds, the sigmoid, and 3 against 8.
      slides: task odds formula aug model patch live training others
      recap: The sigmoid turns one score into a probability, which is enough for two classes.
      set: 1.2 1.3
    - minutes: 20
      chapter: 2
      do: Softmax by hand, shift and temperature. Exercise 2.1 in pairs.
      slides: task table formula pairs soft temperature ask-shift live shift
      recap: Softmax is $p_k = e^{z_k} / \sum_j e^{z_j}$. Only differences between scores matter.
      set: 2.2 2.3
    - minutes: 15
      chapter: 3
      do: Ten vectors, shapes and decision regions.
      slides: models small ten formula path matrix ask-borders regions
      recap: Softmax regression has one vector of weights for each class. Its borders are straight.
      set: 3.2 3.3

lecture-2:
  title: "Lecture 2 of 3: probabilities and loss"
  ending: Ask for the errors if $p = [0.2, 0.5, 0.3]$, and the true class is 0. **Answer.** $[-0.8, 0.5, 0.3]$. Next time, we follow the gradient downhill.
  parts:
    - <<: *activity
      set: 4.2 4.3
    - minutes: 7
      chapter: 5
      do: Break the naive code, then mend it.
      slides: naive overflow maximum mended
      recap: Subtract the largest score before you exponentiate.
      set: 5.2 5.3
    - minutes: 6
      chapter: 6
      do: From the likelihood to the loss.
      slides: likelihood loss cost
      recap: The loss is the mean of $-\ln p$ for the true class.
    - minutes: 3
      chapter: 5
      do: Take the logarithm safely.
      slides: log patch
    - minutes: 14
      chapter: 6
      do: The gradient.
      slides: split scores errors weights trip matrix first
      recap: Its gradient is error times input.
      set: 6.2 6.3
      read: the section "No false valleys" of chapter 6

lecture-3:
  title: "Lecture 3 of 3: training"
  ending: Have the class name the whole chain. **Answer.** Image, features, scores, softmax, loss, gradient, step.
  parts:
    - minutes: 15
      chapter: 7
      do: Step sizes and the penalty.
      slides: rule live matrix mnist batches separable penalty
      recap: Training steps against the gradient. A penalty keeps the weights finite.
      set: 7.2 7.5
    - minutes: 20
      chapter: 8
      do: Validation, the weights and the errors. Fit MNIST live in the web book's [lab](lab.ipynb), whose short run reaches 92%, where full training gives 92.6%.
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
      do: Other people's digits. The last demonstration needs a camera, and the package installed.
      slides: one shoe own
      recap: A test score holds only for data like the test set.
      read: chapter 10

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
  ending: Ask what differs between the digits' model, the names' and GPT-2. **Answer.** The classes, and how the features are made.
  parts:
    - minutes: 28
      chapter: A
      do: One hidden layer. Work the backward pass on the board.
      slides: opening xor features straight model blame backward zero result units hump torch
      recap: A hidden layer learns the features. Backpropagation sends the errors back through the weights.
      set: A.2 A.3
    - minutes: 22
      chapter: B
      do: The same model predicts the next letter. Let the class steer the live figure.
      slides: opening count shares perplexity model context sample live last attention mask
      recap: A language model samples from a softmax over tokens. Like the digits' model, it ends in softmax regression.
      set: B.1 B.3

statistics:
  title: Softmax regression for statisticians
  ending: Ask what must be said along with any odds ratio. **Answer.** The reference class, the unit, the other columns, and an interval.
  parts:
    - minutes: 20
      chapter: C
      do: Odds ratios and their intervals, on a table of wines.
      slides: opening table reference curvature errors wine ratios bootstrap
      recap: At the same alcohol, one more unit of colour multiplies the odds of class 2 against class 0 by 2.3, with the interval 1.6 to 3.3. That does not prove a cause.
      set: C.2 C.3
    - minutes: 5
      chapter: C
      do: The penalty, and how to choose it on a small table.
      slides: penalty folds
      recap: Use a penalty to predict, and not to read the weights. Choose it by cross-validation.
