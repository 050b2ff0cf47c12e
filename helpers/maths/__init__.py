"""The mathematics of the course, in numpy alone. Each file starts with its lesson's formulas.

features        building X: powers, standardizing, choosing columns          lessons 2, 3
bias_variance   the exact bias and variance of a fit                         lesson 1
ridge           the loss, its gradient and the normal equation               lessons 4, 5, 7, 8
descent         gradient descent, and the largest step that converges        lesson 6
logistic        the cross-entropy, its gradient and Newton's method          lesson 9
validation      cross-validation and leave-one-out                           lesson 10
lasso           the L1 penalty and soft thresholding                         lesson 11
network         a small neural network and backpropagation                   lesson 12
comparison      the sign test, and how well one column orders the target     lesson 13

You can skip two things. A line such as `X, y = as_problem(X, y)` only checks what was passed, in
`inputs`. And `numerics` gets the same answers as the plain formulas, but faster, or on awkward
data where rounding would spoil them.
"""
