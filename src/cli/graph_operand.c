#include "cli/graph_operand.h"

#include "base/address.h"
#include "cli/download.h"

gs_status gs_graph_operand(const gs_arguments *arguments, gs_graph_spec *spec, gs_error *error) {
    GS_TRY(gs_options_graph(gs_options_of(arguments), arguments->operands.at[0], spec, error));
    return gs_download_graph(spec, error);
}

gs_path gs_graph_title(const gs_arguments *arguments) {
    gs_path title;
    snprintf(title.text, sizeof title.text, "%s", arguments->operands.at[0]);
    gs_hide_credentials(title.text);
    return title;
}
