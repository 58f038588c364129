#include "cli/help.h"

enum {
    HELP_COLUMN = 28,
};

static void print_option(const wfc_option *option, FILE *stream) {
    char choices[WFC_CHOICES_SIZE];
    const char *value = option->value;
    if (option->type == WFC_OPTION_SETTING) {
        wfc_list_choices(option->setting, choices);
        value = choices;
    }
    int width = fprintf(stream, "  ");
    if (option->letter) {
        width += fprintf(stream, "-%c, ", option->letter);
    }
    width += fprintf(stream, "--%s", option->name);
    if (value != NULL) {
        width += fprintf(
            stream, option->implied || option->type == WFC_OPTION_FLAG ? "[=%s]" : " %s", value);
    }
    if (width + 2 > HELP_COLUMN) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s%s\n", HELP_COLUMN - width, "", option->help);
}

void wfc_print_help(const wfc_command *command, FILE *stream) {
    fprintf(stream, "Usage: %s %s\n\n%s\n", command->name, command->usage, command->about);
    for (size_t g = 0; g < command->group_count; g++) {
        fprintf(stream, "\n%s:\n", command->groups[g].title);
        for (const wfc_option *option = command->groups[g].options; option->name; option++) {
            print_option(option, stream);
        }
    }
    fputs("\nExit status: 0 done, 1 a check failed, 2 bad usage or input, 3 unsatisfiable, "
          "4 gave up.\n",
          stream);
}
