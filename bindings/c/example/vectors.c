// All that a Cortex-M needs to start the C library under QEMU. Link .vectors at address 0.

#include <stdint.h>

void _start(void);

enum { TOP_OF_RAM = 0x20020000 };

__attribute__((section(".vectors"), used)) const uintptr_t VECTORS[] = {
    TOP_OF_RAM,
    (uintptr_t)_start,
};
