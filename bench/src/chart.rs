//! A bar chart in SVG of the ratios to the fastest peer.

use crate::contender::Backend;
use crate::markdown::figure;
use crate::race::{Comparison, Race};

const WIDTH: f64 = 800.0;
const PLOT_LEFT: f64 = 170.0;
const PLOT_RIGHT: f64 = 620.0;
const PLOT_TOP: f64 = 64.0;
const BAR_HEIGHT: f64 = 13.0;
const ROW_GAP: f64 = 9.0;
/// The scale is logarithmic. A ratio beyond it is drawn at the end, with its true figure.
const TICKS: [f64; 8] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];
const COLOURS: [&str; 2] = ["#1f6fb2", "#e69f00"];

/// The chart of `races`, which are all on one input. The scalar backend has other peers, and
/// is left out.
pub fn draw(races: &[Race]) -> Option<String> {
    let first = races.first()?;
    let row_height = BAR_HEIGHT * vector_comparisons(first).count() as f64 + ROW_GAP;
    let bottom = PLOT_TOP + row_height * races.len() as f64;
    let height = bottom + 28.0;

    let title = format!("Speed of u8x over the fastest peer. {}", first.input.description);
    let mut parts = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="12" fill="#222">"##
        ),
        format!("<title>{title}</title>"),
        rectangle(0.0, 0.0, WIDTH, height, "#fff"),
        format!(r#"<text x="12" y="22" font-size="14" font-weight="bold">{title}</text>"#),
    ];
    let mut legend_x = PLOT_LEFT;
    for (comparison, colour) in vector_comparisons(first).zip(COLOURS) {
        parts.push(rectangle(legend_x, 36.0, 11.0, 11.0, colour));
        parts.push(text(legend_x + 16.0, 46.0, "start", comparison.backend.title()));
        legend_x += 90.0;
    }
    for tick in TICKS {
        let colour = if tick == 1.0 { "#222" } else { "#ddd" };
        parts.push(rectangle(
            position(tick) - 0.5,
            PLOT_TOP - 6.0,
            1.0,
            bottom - PLOT_TOP + 6.0,
            colour,
        ));
        parts.push(text(position(tick), bottom + 16.0, "middle", &format!("{tick}x")));
    }
    for (index, race) in races.iter().enumerate() {
        let top = PLOT_TOP + row_height * index as f64;
        parts.push(text(PLOT_LEFT - 14.0, top + row_height / 2.0, "end", race.row.title));
        for (bar, (comparison, colour)) in vector_comparisons(race).zip(COLOURS).enumerate() {
            let (ratio, y) = (comparison.ratio()?, top + BAR_HEIGHT * bar as f64);
            let (left, right) = (position(ratio.min(1.0)), position(ratio.max(1.0)));
            parts.push(rectangle(left, y, right - left, BAR_HEIGHT - 1.0, colour));
            let label = format!("{}x {}", figure(ratio), comparison.peers[0].name);
            parts.push(text(right + 5.0, y + BAR_HEIGHT - 3.0, "start", &label));
        }
    }
    parts.push("</svg>\n".into());
    Some(parts.join("\n"))
}

fn vector_comparisons<'a>(race: &'a Race) -> impl Iterator<Item = &'a Comparison> {
    race.comparisons.iter().filter(|comparison| comparison.backend != Backend::Scalar)
}

fn position(ratio: f64) -> f64 {
    let (least, most) = (TICKS[0], TICKS[TICKS.len() - 1]);
    let fraction = (ratio.clamp(least, most) / least).ln() / (most / least).ln();
    PLOT_LEFT + fraction * (PLOT_RIGHT - PLOT_LEFT)
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, colour: &str) -> String {
    format!(
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"/>"#
    )
}

fn text(x: f64, y: f64, anchor: &str, content: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{content}</text>"#)
}
