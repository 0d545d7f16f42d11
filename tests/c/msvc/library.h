// Stands in for the headers of Microsoft's C library, as far as the demo and the golden scene use them.
#pragma once
#include <stddef.h>
#include <stdint.h>

#define PRIx64 "I64x"

typedef struct {
    char opaque[48];
} FILE;
FILE *__iob_func(void);
#define stdout (__iob_func() + 1)
#define stderr (__iob_func() + 2)

int printf(const char *format, ...);
int fprintf(FILE *file, const char *format, ...);
int puts(const char *text);
int putchar(int letter);
int fileno(FILE *file);
int isatty(int file);
int atoi(const char *text);
char *getenv(const char *name);
__declspec(noreturn) void exit(int status);
size_t strlen(const char *text);
char *strchr(const char *text, int letter);
char *strcpy(char *to, const char *from);
