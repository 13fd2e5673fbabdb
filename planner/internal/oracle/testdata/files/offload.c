int main(void) {
  int sum = 0;
#ifdef _OPENMP
#pragma omp target map(tofrom : sum)
#else
#pragma acc parallel copy(sum)
#endif
  sum += 1;
  return sum - 1;
}
