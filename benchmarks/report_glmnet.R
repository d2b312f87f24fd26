# Fits each problem that arrives on standard input, and answers with the coefficients.
# Only the calls to glmnet are timed, once with a dense matrix and once with a sparse one.
suppressMessages(library(glmnet))
input <- file("stdin", "rb")
output <- file("/dev/stdout", "wb", raw = TRUE)
numbers <- function(count) readBin(input, "double", count)
processor_time <- function() sum(proc.time()[1:2])

while (length(header <- numbers(5))) {
  x <- matrix(numbers(header[1] * header[2]), header[1])
  y <- numbers(header[1])
  lambda <- numbers(header[3])
  family <- if (header[5]) "binomial" else "gaussian"
  timed <- function(x) {
    force(x)
    start <- processor_time()
    fit <- glmnet(x, y, family, alpha = header[4], lambda = lambda, standardize = FALSE)
    list(fit = fit, seconds = processor_time() - start)
  }
  dense <- timed(x)
  sparse <- if (mean(x == 0) > 0.5) timed(as(x, "CsparseMatrix")) else dense
  writeBin(c(dense$seconds, sparse$seconds, as.matrix(coef(dense$fit, s = lambda))), output)
  flush(output)
}
