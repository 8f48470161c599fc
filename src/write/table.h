/* What edge lists and tables of queries share: their names, separators and quoting. */
#ifndef GS_WRITE_TABLE_H
#define GS_WRITE_TABLE_H

#include <stdbool.h>
#include <stdio.h>

/* Whether the name promises something other than rows of plain text. */
bool gs_names_no_table(const char *name);

/* A comma for .csv, a tab for .tsv, and `otherwise` for any other name. */
char gs_table_separator(const char *name, char otherwise);

/* Writes the id, in quotes if it needs them, and then `after`. */
void gs_write_cell(FILE *text, const char *id, char after);
void gs_write_quoted_cell(FILE *text, const char *id, char after);

#endif
