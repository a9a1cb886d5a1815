//! A drawing as SVG, with its text left as text.

use super::{Anchor, Drawing, Figure, Ink, Pen, Position, Text};
use crate::words::escaped_for_markup;

const FONTS: &str = "Ubuntu, Helvetica, Arial, sans-serif";
/// From half way up the letters to their baseline, in heights of a letter. Word processors ignore `dominant-baseline`.
const TO_BASELINE: f32 = 0.35;

impl Drawing {
    pub fn to_svg(&self) -> String {
        let [width, height] = self.size;
        let size = format!(r#"width="{width}" height="{height}""#);
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" font-family="{FONTS}">"#
            ),
            format!("<title>{}</title>", escaped_for_markup(&self.title)),
            format!("<rect {size} {}/>", paint("fill", self.background)),
        ];
        lines.extend(self.figures.iter().map(element));
        lines.push("</svg>\n".into());
        lines.join("\n")
    }
}

fn element(figure: &Figure) -> String {
    match figure {
        Figure::Line { through, pen } => format!("<polyline {} {}/>", points(through.iter()), stroke(*pen)),
        Figure::Band { lower, upper, ink } => {
            format!("<polygon {} {}/>", points(upper.iter().chain(lower.iter().rev())), paint("fill", *ink))
        }
        Figure::Dots { centres, radius, ink } => {
            let circle = |[x, y]: &Position| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}"/>"#);
            format!("<g {}>{}</g>", paint("fill", *ink), centres.iter().map(circle).collect::<String>())
        }
        Figure::Triangle { corners, ink } => format!("<polygon {} {}/>", points(corners.iter()), paint("fill", *ink)),
        Figure::Text(text) => text_element(text),
    }
}

fn text_element(Text { words, position: [x, y], anchor, size, ink }: &Text) -> String {
    let alignment = match anchor {
        Anchor::Start => String::new(),
        Anchor::Middle => r#" text-anchor="middle""#.into(),
        Anchor::End => r#" text-anchor="end""#.into(),
        Anchor::Upwards => format!(r#" text-anchor="middle" transform="rotate(-90 {x:.1} {y:.1})""#),
    };
    let baseline = y + TO_BASELINE * size;
    let fill = paint("fill", *ink);
    format!(
        r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size}" {fill}{alignment}>{}</text>"#,
        escaped_for_markup(words)
    )
}

fn points<'a>(corners: impl Iterator<Item = &'a Position>) -> String {
    let pairs: Vec<_> = corners.map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
    format!(r#"points="{}""#, pairs.join(" "))
}

fn stroke(Pen { ink, width, is_dashed }: Pen) -> String {
    let dashes = if is_dashed { format!(r#" stroke-dasharray="{}""#, Pen::DASH) } else { String::new() };
    format!(r#"fill="none" {} stroke-width="{width}" stroke-linejoin="round"{dashes}"#, paint("stroke", ink))
}

fn paint(property: &str, Ink { colour: [red, green, blue], opacity }: Ink) -> String {
    let colour = format!(r##"{property}="#{red:02x}{green:02x}{blue:02x}""##);
    if opacity < 1.0 { format!(r#"{colour} {property}-opacity="{opacity:.2}""#) } else { colour }
}

#[cfg(test)]
mod tests {
    use super::super::{LegendEntry, Paper, Sheet};
    use super::*;

    #[test]
    fn a_users_words_stay_words() {
        let words = "</text><script>a && b\0";
        let legend = vec![LegendEntry { name: words.into(), pen: Pen::solid(Paper::WHITE.accent, 1.0) }];
        let sheet = Sheet { title: words.into(), captions: vec![words.into()], charts: Vec::new(), legend };
        let svg = sheet.draw(&|words, size| words.len() as f32 * size).to_svg();
        assert_eq!(svg.matches("&lt;/text&gt;&lt;script&gt;a &amp;&amp; b <").count(), 4);
        assert!(!svg.contains("<script"));
    }
}
