# Draws one chart on standard output. The caller sets only numbers and fixed words: picture (png or
# svg), kind, panels, series, rows, xname, yname and yunit. Users' text arrives as data, in the files
# panel-N.tsv beside this one, whose rows hold x, a label, a value for each series, their lower
# bounds and their upper. The first row holds the title of the panel and the names of the series.

across = panels >= 7 || (kind eq "dots" && panels >= 4) ? 4 : panels >= 3 ? 3 : panels
down = (panels + across - 1) / across
legend = kind eq "bars" ? 0 : 12 + 19 * ((series + 3) / 4)
width = 1200
height = kind eq "bars" ? 90 + 24 * rows : kind eq "dots" ? (85 + 18 * rows) * down : \
         legend + 10 + (panels < 3 ? 460 : 270) * down

if (picture eq "svg") {
    set terminal svg size width, height noenhanced font "sans-serif,13" background "white"
} else {
    set terminal pngcairo size width, height noenhanced font "sans,10"
}
title_font = picture eq "svg" ? "sans-serif:Bold,14" : "sans Bold,11"
set encoding utf8
set datafile separator tab
set border 3 linecolor "#566070"
set tics nomirror out scale 0.5
set pointintervalbox 0
set mxtics 1
set mytics 1
set grid linetype 1 linecolor "#e3e6eb"

array colours[9] = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#1c2430", \
                    "#8c6d31", "#7b4fc9"]
do for [i = 1:series] {
    lap = (i - 1) / 9 % 5
    set linetype i linecolor rgb colours[(i - 1) % 9 + 1] linewidth 2 dashtype lap + 1 \
        pointtype 5 + 2 * lap pointsize 0.7
}
panel_file(n) = ARG0[1 : strlen(ARG0) - strlen("chart.gp")] . sprintf("panel-%d.tsv", n)

if (kind eq "bars") {
    set logscale x
    set xtics ("1x" 1)
    do for [i = 0:23] {
        tick = word("1 2 5", i % 3 + 1) * 10.0**(i / 3 - 3)
        set xtics add (sprintf("%gx", tick) tick)
    }
    set autoscale xfix
    set offsets graph 0.03, graph 0.03, 0, 0
    set xlabel xname
    set yrange [rows - 0.4 : -0.6]
    unset key
    set arrow from 1, graph 0 to 1, graph 1 nohead front linecolor "#1c2430"
    plot panel_file(0) skip 1 using 3:1:(1):3:($1 - 0.35):($1 + 0.35):ytic(2) with boxxyerror \
             fillstyle solid 0.7 noborder linecolor rgb colours[2], \
         "" skip 1 using 4:1:($5 - $4):(0) with vectors heads size screen 0.003, 90 fixed \
             linewidth 1 linecolor "#1c2430"
    exit
}

if (kind eq "dots") {
    set logscale x
    set format x "%.0s %c".yunit
    small_font = picture eq "svg" ? ",11" : ",8"
    set xtics font small_font
    set offsets graph 0.03, graph 0.03, 0, 0
    set yrange [rows - 0.4 : -0.6]
    set x2range [-1 : rows]
    unset x2tics
    unset key
    set multiplot layout down, across \
        margins 215.0 / width, 1 - 35.0 / width, 45.0 / height, 1 - 35.0 / height \
        spacing 55.0 / width, 80.0 / height
    do for [n = 0:panels - 1] {
        heading = ""
        stats [*:*][*:*] panel_file(n) every ::0::0 using (heading = strcol(2), 1) nooutput
        set title heading font title_font offset 0, -0.6
        if (n % across == 0) {
            set ytics font "" textcolor rgb "#1c2430"
        } else {
            set ytics font ",1" textcolor rgb "#ffffff"
        }
        plot panel_file(n) skip 1 using 4:1:($5 - $4):(0) with vectors nohead linecolor "#1c2430", \
             "" skip 1 using 3:1 with points pointtype 7 pointsize 0.7 linecolor rgb colours[2], \
             "" skip 1 using 1:1:ytic(2) axes x2y1 with points pointsize 0
    }
    unset multiplot
    exit
}

set logscale y
set format y "%.0s %c".yunit
if (kind eq "scaling") {
    set logscale x
    set format x "%.0s%c"
    set offsets graph 0.04, graph 0.04, graph 0, graph 0
    set autoscale xfix
}
if (kind eq "trend") {
    unset logscale y
    set format y "%.1s %c".yunit
    set yrange [0:*]
    set xrange [-0.3 : rows - 0.7]
    set offsets 0, 0, graph 0.1, 0
}
set multiplot layout down, across \
    margins 90.0 / width, 1 - 35.0 / width, (legend + 55.0) / height, 1 - 35.0 / height \
    spacing 75.0 / width, 80.0 / height
set key at screen 0.5, screen 8.0 / height center bottom vertical maxrows (series + 3) / 4 Left \
    reverse noautotitle
do for [n = 0:panels - 1] {
    if (n > 0) { unset key }
    heading = ""
    stats [*:*][*:*] panel_file(n) every ::0::0 using (heading = strcol(2), 1) nooutput
    set title heading font title_font offset 0, -0.6
    set xlabel (n + across >= panels ? xname : "")
    set ylabel (n % across == 0 ? yname : "")
    if (kind eq "trend") {
        plot for [i = 1:series] panel_file(n) using 1:(column(i + 2)):xtic(2) with linespoints \
            linetype i title columnheader(i + 2)
    } else {
        plot for [i = 1:series] panel_file(n) using 1:(column(i + 2)) with linespoints linetype i \
                 pointinterval (kind eq "cactus" ? 1 + rows / 20 : 1) title columnheader(i + 2), \
             for [i = 1:series] panel_file(n) skip 1 \
                 using 1:(low = column(i + 2 + series)):(0):(column(i + 2 + 2 * series) - low) \
                 with vectors heads size screen 0.003, 90 fixed linetype i linewidth 1 notitle
    }
}
unset multiplot
