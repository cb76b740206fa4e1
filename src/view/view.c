#include "view/view.h"

Row *view_row(const View *view, size_t index) {
    for (size_t i = 0; i < view->table_count; i++) {
        if (index < view->tables[i].rows.count) {
            return &view->tables[i].rows.items[index];
        }
        index -= view->tables[i].rows.count;
    }
    return NULL;
}

size_t view_row_count(const View *view) {
    size_t count = 0;
    for (size_t i = 0; i < view->table_count; i++) {
        count += view->tables[i].rows.count;
    }
    return count;
}

const Figures *view_samples(const View *view, const Row *row) {
    return node_samples(view->plan, row->node, !view->options->samples);
}

bool is_named_by(const Finding *finding, const Node *node) {
    bool found = false;
    for (size_t i = 0; node->label != NULL && i < finding->names.count; i++) {
        found |= strcmp(node->label, finding->names.items[i]) == 0;
    }
    return found;
}

Texts warnings_from(Arena *arena, const Messages *messages, size_t first) {
    Texts warnings = {0};
    for (size_t i = first; i < messages->list.count; i++) {
        if (messages->list.items[i].severity == SEVERITY_WARNING) {
            texts_add(arena, &warnings, messages->list.items[i].text);
        }
    }
    return warnings;
}
