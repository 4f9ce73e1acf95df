# This file decides which chapters are published. To leave one out, put # before its line.
format: jb-book
root: book/intro
parts:
  - caption: Chapters and appendices
    chapters:
      - file: book/01_sigmoid
      - file: book/02_softmax
      - file: book/03_multinomial
      - file: book/04_denominator
      - file: book/05_stability
      - file: book/06_cross_entropy
      - file: book/07_gradient_descent
      - file: book/08_mnist
      - file: book/09_mnist_features
      - file: book/10_other_hands
      - file: book/lab
      - file: book/A_hidden_layer
      - file: book/B_next_letter
      - file: book/C_reading_weights
  - caption: Reference
    chapters:
      - file: book/notation
      - file: book/troubleshooting
      - file: book/instructors
      - file: book/api
