//! The studies' charts.

use std::ops::Range;

use keymove_core::text::printable;
use plotters::prelude::*;

use crate::DrawError;

const SIZE: (u32, u32) = (860, 520);
const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLORS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// How a series is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// A line in a new colour.
    Line,
    /// A dashed line in the colour of the series before it.
    Dashes,
    /// Dots in a new colour.
    Dots,
}

#[derive(Debug, Clone)]
struct Series {
    label: String,
    mark: Mark,
    points: Vec<(f64, f64)>,
}

/// Series on one pair of axes.
#[derive(Debug, Clone)]
pub struct Plot {
    title: String,
    x_label: String,
    y_label: String,
    series: Vec<Series>,
}

impl Plot {
    /// A plot with no series yet.
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        Self {
            title: title.into(),
            x_label: x_label.into(),
            y_label: y_label.into(),
            series: Vec::new(),
        }
    }

    /// Adds a series. One with an empty label stays out of the legend.
    #[must_use]
    pub fn with(
        mut self,
        label: &str,
        mark: Mark,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        let points = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        self.series.push(Series { label: printable(label), mark, points });
        self
    }

    /// The picture.
    pub fn svg(&self) -> Result<String, DrawError> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(|error| DrawError(error.to_string()))?;
        Ok(svg)
    }

    /// All the values on one axis, with these shares of their spread free below and above.
    fn range(&self, value: fn(&(f64, f64)) -> f64, below: f64, above: f64) -> Range<f64> {
        let values = || self.series.iter().flat_map(|series| &series.points).map(value);
        let (low, high) =
            (values().reduce(f64::min).unwrap_or(0.0), values().reduce(f64::max).unwrap_or(1.0));
        let spread = if high > low { high - low } else { 1.0 };
        low - below * spread..high + above * spread
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn std::error::Error>> {
        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        area.fill(&WHITE)?;
        // The legend gets an empty band at the top.
        let labelled = self.series.iter().filter(|series| !series.label.is_empty()).count();
        let legend_room = (0.06 + 0.07 * labelled as f64).min(0.7);
        let mut chart = ChartBuilder::on(&area)
            .caption(&self.title, (FONT, 24))
            .margin(16)
            .x_label_area_size(50)
            .y_label_area_size(72)
            .build_cartesian_2d(
                self.range(|point| point.0, 0.01, 0.01),
                self.range(|point| point.1, 0.03, legend_room),
            )?;
        let plain = |value: &f64| format!("{}", (value * 1e4).round() / 1e4 + 0.0);
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.1))
            .label_style((FONT, 16))
            .x_label_formatter(&plain)
            .y_label_formatter(&plain)
            .x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .draw()?;
        let mut colors_used = 0;
        for Series { label, mark, points } in &self.series {
            colors_used += usize::from(*mark != Mark::Dashes);
            let color = COLORS[colors_used.saturating_sub(1) % COLORS.len()];
            let (points, stroke) = (points.iter().copied(), color.stroke_width(2));
            let drawn = match mark {
                Mark::Line => chart.draw_series(LineSeries::new(points, stroke))?,
                Mark::Dashes => chart.draw_series(DashedLineSeries::new(points, 6, 5, stroke))?,
                Mark::Dots => chart.draw_series(
                    points.map(|point| Circle::new(point, 2, color.mix(0.55).filled())),
                )?,
            };
            if !label.is_empty() {
                drawn.label(label).legend(move |(x, y)| {
                    Rectangle::new([(x, y - 3), (x + 16, y + 3)], color.filled())
                });
            }
        }
        let mut legend = chart.configure_series_labels();
        legend
            .position(SeriesLabelPosition::UpperLeft)
            .label_font((FONT, 16))
            .background_style(WHITE.mix(0.85))
            .draw()?;
        Ok(area.present()?)
    }
}
