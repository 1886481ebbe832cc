#include <utf8proc.h>
#include <string.h>
