/* The page's drawings. They contain only numbers, and never text from an input. */
#include "emit/html/html.h"

enum {
    LEAST_BAR = 4,
    SPARKLINE_POINTS = 48,
    AREA_POINTS = 120,
    LINE_POINTS = 240
};

_Static_assert(CHART_SPAN == 1000, "the markup below has this number");
#define OPEN_DRAWING                                                                               \
    "<svg viewBox=\"0 0 1000 1000\" preserveAspectRatio=\"none\" aria-hidden=\"true\">"

/* In SVG, y runs from the top down. */
static int y_of(const Axis *axis, Amount value) {
    return CHART_SPAN - axis_position(axis, value);
}

void bar_scale_widen(BarScale *scale, Amount value) {
    if (is_known(value)) {
        *scale = (BarScale){amount_min(scale->low, value), amount_max(scale->high, value)};
    }
}

void svg_bar(Writer *out, BarScale scale, Amount value) {
    if (is_known(value)) {
        const int zero = chart_position(0, scale.low, scale.high);
        const Amount exact = amount_magnitude(chart_position(value, scale.low, scale.high) - zero);
        const int length = value != 0 ? (int)amount_max(exact, LEAST_BAR) : 0;
        put_format(out,
                   OPEN_DRAWING "<rect x=\"%d\" width=\"%d\" y=\"150\" height=\"700\"/>"
                                "<path class=\"zero\" d=\"M%d 0v1000\"/></svg>",
                   value > 0 ? zero : zero - length, length, zero);
    }
}

/* Ends a drawing with the line through the samples. A long series is split into stretches, and only
 * the lowest and highest sample of each are drawn. */
static void put_line(const Page *page, const Row *row, const Figures *samples, const Axis *sizes,
                     size_t max_points) {
    const View *view = page->view;
    const Axis times = time_axis(view);
    const size_t start = sample_position(view, &times, 0) < 0;
    const size_t count = view->plan->count - start;
    const size_t stretches = count <= max_points ? count : max_points / 2;
    bool after_gap = true;
    put(page->out, "<path class=\"line\" d=\"");
    for (size_t i = 0; i < stretches; i++) {
        const Extremes found = chart_extremes(row, samples, start + count * i / stretches,
                                              start + count * (i + 1) / stretches);
        const bool falls = found.high_at < found.low_at;
        const size_t ends[] = {falls ? found.high_at : found.low_at,
                               falls ? found.low_at : found.high_at};
        for (size_t j = ends[0] == ends[1]; is_known(found.low) && j < 2; j++) {
            /* "h0" makes a dot of a sample that stands alone. */
            put_format(page->out, after_gap ? "M%d %dh0" : "L%d %d",
                       sample_position(view, &times, ends[j]),
                       y_of(sizes, node_value(row->node, samples[ends[j]])));
            after_gap = false;
        }
        after_gap = !is_known(found.low);
    }
    put(page->out, "\"/></svg>");
}

/* A flat row stays at the bottom, since with no axis its small changes would look large. */
void svg_sparkline(const Page *page, const Row *row) {
    const Figures *samples = view_samples(page->view, row);
    const Extremes all = chart_extremes(row, samples, 0, page->view->plan->count);
    const Axis sizes = {all.low, .high = row->trend.kind == TREND_FLAT ? all.low : all.high};
    put(page->out, OPEN_DRAWING);
    put_line(page, row, samples, &sizes, SPARKLINE_POINTS);
}

void svg_dots(const Page *page, const Row *row) {
    const Plan *plan = page->view->plan;
    const Figures *samples = view_samples(page->view, row);
    const Extremes all = chart_extremes(row, samples, 0, plan->count);
    put(page->out, OPEN_DRAWING
        "<path class=\"grid\" d=\"M0 250h1000M0 750h1000\"/><path class=\"dots\" d=\"");
    for (size_t i = 0; i < plan->count; i++) {
        const Amount value = node_value(row->node, samples[i]);
        if (is_known(value)) {
            put_format(page->out, "M%d %dh0",
                       all.low < all.high ? chart_position(value, all.low, all.high) : 500,
                       i < plan->after.first ? 250 : 750);
        }
    }
    put(page->out, "\"/></svg>");
}

static void put_labels(Writer *out, const char *class, const Axis *axis) {
    put_format(out, "<div class=\"%s\">", class);
    for (int i = 0; is_known(axis_tick(axis, i)); i++) {
        put_format(out, "<span style=\"--at:%d\">%s%s%s%s</span>",
                   axis_position(axis, axis_tick(axis, i)),
                   i == 0 && axis->counts_samples ? "sample " : "",
                   axis_label(axis, axis_tick(axis, i)).text,
                   axis->unit_name[0] != '\0' ? "&nbsp;" : "", axis->unit_name);
    }
    put(out, "</div>");
}

/* Writes the labels and the axes, and leaves the drawing open. */
static void open_chart(const Page *page, const Axis *sizes) {
    const Axis times = time_axis(page->view);
    put_labels(page->out, "y", sizes);
    put_labels(page->out, "x", &times);
    put(page->out, OPEN_DRAWING "<path class=\"grid\" d=\"");
    for (int i = 0; is_known(axis_tick(sizes, i)); i++) {
        put_format(page->out, "M-6 %dH1000", y_of(sizes, axis_tick(sizes, i)));
    }
    put(page->out, "\"/><path class=\"axis\" d=\"M0 0v1000h1000");
    for (int i = 0; is_known(axis_tick(&times, i)); i++) {
        put_format(page->out, "M%d 1000v50", axis_position(&times, axis_tick(&times, i)));
    }
    put(page->out, "\"/>");
}

void svg_line_chart(const Page *page, const Row *row, Amount limit) {
    const Figures *samples = view_samples(page->view, row);
    const Extremes all = chart_extremes(row, samples, 0, page->view->plan->count);
    const Amount low = is_known(all.low) ? all.low : 0;
    const Axis sizes =
        size_axis(is_known(limit) ? amount_min(low, limit) : low, amount_max(all.high, limit));
    open_chart(page, &sizes);
    if (is_known(limit)) {
        put_format(page->out, "<path class=\"limit\" d=\"M0 %dh1000\"/>", y_of(&sizes, limit));
    }
    put_line(page, row, samples, &sizes, LINE_POINTS);
}

static void put_stacked_bar(Writer *out, const Parts *parts) {
    Amount ends[PART_COUNT + 1] = {0};
    for (size_t i = 0; i < parts->count; i++) {
        ends[i + 1] =
            amount_add(ends[i], amount_max(parts->items[i].node->change.after.committed, 0));
    }
    put(out, "<figure class=\"stack\">" OPEN_DRAWING);
    for (size_t i = 0; i < parts->count; i++) {
        const int start = chart_position(ends[i], 0, ends[parts->count]);
        put_format(out, "<rect class=\"%s\" x=\"%d\" width=\"%d\" height=\"1000\"/>",
                   parts->items[i].id, start,
                   chart_position(ends[i + 1], 0, ends[parts->count]) - start);
    }
    put(out, "</svg></figure>\n");
}

/* The sum of the first count parts in one sample. A negative part adds nothing. */
static Amount stack_height(const Parts *parts, size_t count, size_t sample) {
    Amount sum = 0;
    for (size_t i = 0; i < count; i++) {
        const Amount bytes = parts->items[i].node->values[sample];
        sum = amount_add(sum, is_known(bytes) ? amount_max(bytes, 0) : UNKNOWN);
    }
    return sum;
}

void svg_breakdown(const Page *page, const Parts *parts) {
    const View *view = page->view;
    const Axis times = time_axis(view);
    const size_t wanted = view->plan->count < AREA_POINTS ? view->plan->count : AREA_POINTS;
    size_t drawn[AREA_POINTS]; /* the samples that have every part */
    size_t count = 0;
    Amount highest = 0;
    for (size_t i = 0; view_is_series(view) && i < wanted; i++) {
        drawn[count] = (view->plan->count - 1) * i / (wanted - 1);
        const Amount height = stack_height(parts, parts->count, drawn[count]);
        highest = amount_max(highest, height);
        count += is_known(height) && sample_position(view, &times, drawn[count]) >= 0;
    }
    if (count < 2) {
        put_stacked_bar(page->out, parts);
        return;
    }
    const Axis sizes = size_axis(0, highest);
    put(page->out, "<figure class=\"chart\">");
    open_chart(page, &sizes);
    /* Each area reaches down to the axis, so the highest is drawn first. */
    for (size_t part = parts->count; part > 0; part--) {
        put_format(page->out, "<path class=\"area %s\" d=\"M%d 1000", parts->items[part - 1].id,
                   sample_position(view, &times, drawn[0]));
        for (size_t i = 0; i < count; i++) {
            put_format(page->out, "L%d %d", sample_position(view, &times, drawn[i]),
                       y_of(&sizes, stack_height(parts, part, drawn[i])));
        }
        put(page->out, "V1000z\"/>");
    }
    put(page->out, "</svg></figure>\n");
}
