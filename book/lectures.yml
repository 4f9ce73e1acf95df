# The lesson plans. The instructors' guide shows each as a table, and `make kit` makes its deck.
# `slides` names slides of that chapter's notebook. Allow about two minutes for each.
# `set` is that part's homework. In a part that is `hands_on`, students work while one slide stays up.

activity:
  title: Computing a probability
  in_guide: false
  parts:
    - &activity
      minutes: 20
      chapter: 4
      do: Run the activity below.
      slides: show compute collect first second vote result mend forced

single:
  title: From the sigmoid to MNIST
  parts:
    - minutes: 10
      chapter: 1
      do: Recall the sigmoid and Aug. Let the class steer the live figure.
      slides: task formula aug model patch live
    - minutes: 15
      chapter: 2
      do: Work $[-5, 2, 4]$ on the board. Ask for a guess before you move the shift.
      slides: task table formula soft temperature ask-shift live shift
      set: "2.3"
    - minutes: 15
      chapter: 3
      do: Write the ten-term denominator. Follow the real 3.
      slides: models small ten formula path votes
      set: "3.2"
    - *activity
    - minutes: 3
      chapter: 4
      do: Show that training with the mistake does cost accuracy.
      slides: ask-training training
      set: "4.2"
    - minutes: 12
      chapter: 8
      do: Fit MNIST live, with Train in [the lab](lab.ipynb). Its five epochs come near the slide's optimum. Show the weights. Have a student draw a digit.
      slides: sets accuracy weights live errors
    - minutes: 5
      chapter: 9
      do: Show the same model passing 99%.
      slides: deskew edges result

lecture-1:
  title: "Lecture 1 of 3: the model"
  parts:
    - minutes: 15
      chapter: 1
      do: Odds, the sigmoid, and 3 against 8.
      slides: task odds formula aug model patch live others
      set: 1.2 1.3
    - minutes: 20
      chapter: 2
      do: Softmax by hand, shift and temperature. Exercise 2.1 in pairs.
      slides: task table formula pairs soft temperature ask-shift live shift
      set: 2.2 2.3
    - minutes: 15
      chapter: 3
      do: Ten vectors, shapes and decision regions.
      slides: models small ten formula path matrix ask-borders regions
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
      set: 5.2 5.3
    - minutes: 20
      chapter: 6
      do: From the likelihood to the gradient. Leave convexity as reading.
      slides: likelihood loss cost split scores errors weights trip matrix first
      set: 6.2 6.3

lecture-3:
  title: "Lecture 3 of 3: training"
  parts:
    - minutes: 15
      chapter: 7
      do: Step sizes and the penalty.
      slides: rule live matrix mnist batches separable penalty
      set: 7.2 7.5
    - minutes: 20
      chapter: 8
      do: Validation, the weights and the errors. Fit MNIST live, with Train in [the lab](lab.ipynb).
      slides: sets ask-penalty penalty accuracy weights live confusion errors ask-neighbours
      set: "8.3"
    - minutes: 10
      chapter: 9
      do: Better features.
      slides: deskew edges cells ask-features result
      set: "9.2"
    - minutes: 5
      chapter: 10
      do: Photograph 0 to 9 from the board. Set the rest as reading.
      slides: one shoe own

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
