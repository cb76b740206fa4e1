#include "diff/view.h"

#include "diff/caveats.h"
#include "diff/explanations.h"
#include "diff/headline.h"
#include "diff/names.h"
#include "diff/pairing.h"
#include "diff/samples.h"
#include "diff/site_rows.h"
#include "diff/sources.h"
#include "diff/summary_rows.h"

/* Total-X keeps every category but X. Total alone is only its own row. */
static bool choose_name(const Tree *tree, const char *name, Messages *messages, bool *chosen) {
    int *weights = ARENA_NEW(tree->arena, int, tree->branch_count);
    if (weights == NULL || !name_weigh(tree, name, "--category", messages, weights)) {
        return false;
    }
    const int everything = strchr(name, '-') != NULL ? weights[CATEGORY_TOTAL] : 0;
    for (Id category = 0; category < tree->branch_count; category++) {
        chosen[category] |= weights[category] + everything > 0;
    }
    return true;
}

static bool build_blocks(View *view, const Tree *tree, Messages *messages) {
    const Settings *settings = view->settings;
    bool *chosen = NULL;
    if (settings->categories.count > 0) {
        chosen = ARENA_NEW(tree->arena, bool, tree->branch_count);
    }
    for (size_t i = 0; i < settings->categories.count; i++) {
        if (chosen == NULL || !choose_name(tree, settings->categories.items[i], messages, chosen)) {
            return false;
        }
    }
    const RowMaker maker = {tree, &view->tracer, settings};
    Block *sites = &view->blocks[BLOCK_SITES];
    Block *resident = &view->blocks[BLOCK_RESIDENT];
    return site_rows_build(&maker, chosen, &sites->rows, &sites->more) &&
           category_rows_build(&maker, chosen, sites->rows, &view->blocks[BLOCK_CATEGORIES].rows) &&
           resident_rows_build(&maker, chosen, &resident->rows, &resident->more);
}

static void write_remarks(View *view, const Tree *tree) {
    Filing filing;
    filing_compare(&filing, tree,
                   view->settings->format == FORMAT_TEXT ? view->settings->scale : KIB);
    const Unseen unseen = unseen_growth(&view->tracer);
    headline_write(&view->tracer, &filing, &unseen, &view->headline);
    sources_describe(tree, view->inputs, &view->sources);
    view->caveats = filing.notes;
    caveats_add(tree, view->settings, &view->caveats);
    unseen_explain(&view->tracer, &unseen, &view->notes);
    explain_changes(&view->tracer, &filing, &view->notes);
}

bool view_build(View *view, const Context *context) {
    Tree *tree = ARENA_NEW(context->arena, Tree, 1);
    Timeline timeline;
    *view = (View){.settings = context->settings, .messages = context->messages};
    if (tree == NULL || !timeline_build(&timeline, context) ||
        !tree_build(tree, &timeline, context) || !pair_sites(tree, context->settings->match) ||
        !tracer_init(&view->tracer, tree) || !build_blocks(view, tree, context->messages)) {
        return false;
    }
    view->sample_count = timeline.count;
    view->inputs = sources_list(tree);
    view->limits = judge_limits(&view->tracer, context);
    if (view->inputs == NULL || view->limits == NULL) {
        return false;
    }
    if (tree_has_sites(tree) && timeline.count > 1) {
        view->rule = sources_rule_name(tree->pairing.rule);
        view->paired_bytes = tree->pairing.paired_bytes;
        view->listed_bytes = tree->pairing.listed_bytes;
    }
    write_remarks(view, tree);
    return !context->arena->failed;
}

const Row *view_row(const View *view, size_t index) {
    for (size_t block = 0; block < BLOCK_COUNT; block++) {
        const Rows *rows = &view->blocks[block].rows;
        if (index < rows->count) {
            return &rows->items[index];
        }
        index -= rows->count;
    }
    return NULL;
}

const Figures *view_samples(const View *view, const Row *row) {
    node_samples(view->tracer.tree, row->node, view->tracer.samples);
    return view->tracer.samples;
}

Amount view_value(const Row *row, Figures figures) {
    return node_value(row->node, figures);
}
