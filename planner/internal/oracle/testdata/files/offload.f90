program offload
  integer :: total
  total = 0
  !$omp target map(tofrom: total)
  !$acc parallel copy(total)
  total = total + 1
  !$acc end parallel
  !$omp end target
end program
