// Stands in for the static part of Microsoft's C runtime, which may not be redistributed. It has what a DLL and a
// program need to start. All else comes from the DLLs of Windows, or of Wine.

int _fltused;

// Thread-local storage, and the list of functions that run as a thread ends. The linker sorts sections by name.
typedef void (*tls_callback)(void *, unsigned long, void *);
unsigned long _tls_index;
__attribute__((section(".tls"))) char _tls_start;
__attribute__((section(".tls$ZZZ"))) char _tls_end;
__attribute__((section(".CRT$XLA"))) const tls_callback __xl_a = 0;
__attribute__((section(".CRT$XLZ"))) const tls_callback __xl_z = 0;
const struct {
    char *start, *end;
    unsigned long *index;
    const tls_callback *callbacks;
    unsigned long zero_fill, characteristics;
} _tls_used = {&_tls_start, &_tls_end, &_tls_index, &__xl_a + 1, 0, 0};

// The table of C++'s `type_info`, whose address a panic needs.
void *const type_info_table[1] __asm__("??_7type_info@@6B@") = {0};

// Touches each page of a large stack frame in turn. Its size is in rax.
__asm__(".globl __chkstk\n__chkstk:\n"
        "  xorl %r10d, %r10d\n"
        "1:subq $4096, %r10\n"
        "  testb %al, 8(%rsp, %r10)\n"
        "  leaq (%r10, %rax), %r11\n"
        "  cmpq $4096, %r11\n"
        "  jge 1b\n"
        "  ret\n");

#ifdef PROGRAM
int main(int count, char **arguments);
int __getmainargs(int *count, char ***arguments, char ***environment, int expands_wildcards, int *mode);
void exit(int status);

void mainCRTStartup(void) {
    int count, mode = 0;
    char **arguments, **environment;
    __getmainargs(&count, &arguments, &environment, 0, &mode);
    exit(main(count, arguments));
}
#else
int _DllMainCRTStartup(void *module, unsigned long reason, void *reserved) { return 1; }
#endif
