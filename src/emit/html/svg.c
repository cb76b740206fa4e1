#include "emit/html/svg.h"

enum {
    SPARKLINE_POINTS = 48
};

_Static_assert(CHART_SPAN == 1000, "the markup below spells the span out");
#define OPEN_DRAWING                                                                               \
    "<svg viewBox=\"0 0 1000 1000\" preserveAspectRatio=\"none\" aria-hidden=\"true\">"

void svg_bar(Writer *writer, RowBar bar) {
    if (!bar.is_drawn) {
        return;
    }
    put(writer, OPEN_DRAWING);
    PUT_ALL(writer, "<rect x=\"", numeral_integer(bar.bar.start).text, "\" width=\"",
            numeral_integer(bar.bar.length).text, "\" y=\"150\" height=\"700\"/>");
    PUT_ALL(writer, "<path class=\"zero\" d=\"M", numeral_integer(bar.zero).text,
            " 0v1000\"/></svg>");
}

static void put_line(Writer *writer, const char *class, const Plot *plot) {
    PUT_ALL(writer, "<path class=\"", class, "\" d=\"");
    for (size_t i = 0; i < plot->count; i++) {
        const ChartPoint *point = &plot->points[i];
        /* "h0" makes a dot of a sample that stands alone. */
        PUT_ALL(writer, point->after_gap ? "M" : "L", numeral_integer(point->x).text, " ",
                numeral_integer(CHART_SPAN - point->y).text, point->after_gap ? "h0" : "");
    }
    put(writer, "\"/></svg>");
}

void svg_sparkline(Writer *writer, const View *view, const Row *row) {
    Plot plot;
    chart_plot(&plot, view, row, SPARKLINE_POINTS, false);

    put(writer, OPEN_DRAWING);
    put_line(writer, "line", &plot);
}

static void put_labels(Writer *writer, const char *axis, const Ticks *ticks) {
    PUT_ALL(writer, "<div class=\"", axis, "\">");
    for (size_t i = 0; i < ticks->count; i++) {
        PUT_ALL(writer, "<span style=\"--at:", numeral_integer(ticks->positions[i]).text, "\">",
                i == 0 ? ticks->prefix : "", ticks->labels[i].text,
                ticks->unit[0] != '\0' ? "&nbsp;" : "", ticks->unit, "</span>");
    }
    put(writer, "</div>");
}

/* Writes the labels and the axes, and leaves the drawing open. */
static void open_chart(Writer *writer, const View *view, Axis axis) {
    const Ticks sizes = chart_size_ticks(axis);
    const Ticks times = chart_time_ticks(view);
    put_labels(writer, "y", &sizes);
    put_labels(writer, "x", &times);
    put(writer, OPEN_DRAWING "<path class=\"grid\" d=\"");
    for (size_t i = 0; i < sizes.count; i++) {
        PUT_ALL(writer, "M-6 ", numeral_integer(CHART_SPAN - sizes.positions[i]).text, "H1000");
    }
    put(writer, "\"/><path class=\"axis\" d=\"M0 0v1000h1000");
    for (size_t i = 0; i < times.count; i++) {
        PUT_ALL(writer, "M", numeral_integer(times.positions[i]).text, " 1000v50");
    }
    put(writer, "\"/>");
}

void svg_line_chart(Writer *writer, const View *view, const Row *row) {
    Plot plot;
    chart_plot(&plot, view, row, CHART_MAX_POINTS, true);
    open_chart(writer, view, plot.axis);
    if (plot.limit >= 0) {
        PUT_ALL(writer, "<path class=\"limit\" d=\"M0 ",
                numeral_integer(CHART_SPAN - plot.limit).text, "h1000\"/>");
    }
    put_line(writer, "line", &plot);
}

void svg_dots(Writer *writer, const View *view, const Row *row) {
    Plot plot;
    chart_dots(&plot, view, row);
    put(writer, OPEN_DRAWING "<path class=\"grid\" d=\"M0 250h1000M0 750h1000\"/>");
    put_line(writer, "dots", &plot);
}

void svg_stacked_bar(Writer *writer, const Parts *parts) {
    put(writer, OPEN_DRAWING);
    for (size_t i = 0; i < parts->count; i++) {
        const Bar bar = stack_bar(parts, i);
        PUT_ALL(writer, "<rect class=\"", parts->items[i].id, "\" x=\"",
                numeral_integer(bar.start).text, "\" width=\"", numeral_integer(bar.length).text,
                "\" height=\"1000\"/>");
    }
    put(writer, "</svg>");
}

/* Each area reaches down to the axis, so the highest is drawn first. */
void svg_stacked_areas(Writer *writer, const View *view, const Parts *parts, const Stack *stack) {
    open_chart(writer, view, stack->axis);
    for (size_t part = parts->count; part-- > 0;) {
        PUT_ALL(writer, "<path class=\"area ", parts->items[part].id, "\" d=\"M",
                numeral_integer(stack->x[0]).text, " 1000");
        for (size_t i = 0; i < stack->count; i++) {
            PUT_ALL(writer, "L", numeral_integer(stack->x[i]).text, " ",
                    numeral_integer(CHART_SPAN - stack->tops[part][i]).text);
        }
        put(writer, "V1000z\"/>");
    }
    put(writer, "</svg>");
}
