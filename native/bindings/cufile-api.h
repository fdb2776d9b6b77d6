#include <cufile.h>
#include <time.h>
