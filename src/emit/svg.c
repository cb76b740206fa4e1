#include "emit/svg.h"

enum {
    SPARKLINE_POINTS = 48
};

_Static_assert(CHART_SPAN == 1000, "the markup below spells the span out");
#define OPEN_DRAWING                                                                               \
    "<svg viewBox=\"0 0 1000 1000\" preserveAspectRatio=\"none\" aria-hidden=\"true\">"

static void put_rectangle(Writer *writer, const char *attributes, Bar bar) {
    PUT_ALL(writer, "<rect", attributes, " x=\"", numeral_integer(bar.start).text, "\" width=\"",
            numeral_integer(bar.length).text, "\" y=\"150\" height=\"700\"/>");
}

void svg_bar(Writer *writer, BarScale scale, Amount value, Amount outline) {
    put(writer, OPEN_DRAWING);
    if (is_known(outline)) {
        put_rectangle(writer, " class=\"reserved\"", chart_bar(scale, outline));
    }
    put_rectangle(writer, "", chart_bar(scale, value));
    PUT_ALL(writer, "<path class=\"zero\" d=\"M", numeral_integer(chart_bar(scale, 0).start).text,
            " 0v1000\"/></svg>");
}

static void put_line(Writer *writer, const Plot *plot) {
    put(writer, "<path class=\"line\" d=\"");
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
    put_line(writer, &plot);
}

static void put_label(Writer *writer, Numeral number, const char *unit) {
    PUT_ALL(writer, "<span>", number.text, " ", unit, "</span>");
}

static void put_time_axis(Writer *writer, const View *view) {
    const Amount duration = chart_duration(view);
    put(writer, "<div class=\"x\">");
    if (is_known(duration)) {
        const Amount unit = duration >= 3 * (Amount)HOUR_MS     ? HOUR_MS
                            : duration >= 3 * (Amount)MINUTE_MS ? MINUTE_MS
                                                                : SECOND_MS;
        for (Amount half = 0; half <= 2; half++) {
            const Amount time = duration / 2 * half;
            put_label(writer, numeral_ratio(time, unit, time % unit == 0 ? 0 : 1),
                      unit == HOUR_MS     ? "h"
                      : unit == MINUTE_MS ? "min"
                                          : "s");
        }
    } else {
        PUT_ALL(writer, "<span>sample 1</span><span>sample ",
                numeral_integer((Amount)view->sample_count).text, "</span>");
    }
    put(writer, "</div>");
}

void svg_line_chart(Writer *writer, const View *view, const Row *row) {
    Plot plot;
    chart_plot(&plot, view, row, CHART_MAX_POINTS, true);
    const Axis *axis = &plot.axis;
    const Amount ticks[] = {axis->high, axis->low / 2 + axis->high / 2, axis->low};
    put(writer, "<div class=\"y\">");
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        put_label(writer, numeral_ratio(ticks[i], axis->unit, 0), unit_name(axis->unit));
    }
    put(writer,
        "</div>" OPEN_DRAWING "<path class=\"grid\" d=\"M0 0h1000M0 500h1000M0 0v1000h1000\"/>");
    put_line(writer, &plot);
    put_time_axis(writer, view);
}
