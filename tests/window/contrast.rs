//! All text that the window paints meets WCAG AA against what is painted behind it.

use eframe::egui::{Color32, Key, Modifiers, Rect, Rgba, Shape};
use tempfile::tempdir;

use crate::driver::Window;

/// For text under 18 points.
const LEAST_CONTRAST: f32 = 4.5;

fn contrast(first: Color32, second: Color32) -> f32 {
    let [first, second] = [first, second].map(|colour| {
        let linear = Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    });
    first.max(second) / first.min(second)
}

/// Follows the shapes in the order in which they are painted.
#[derive(Default)]
struct Inspection {
    fills: Vec<(Rect, Color32)>,
    contrasts: Vec<(String, f32)>,
}

impl Inspection {
    fn add(&mut self, shape: &Shape) {
        match shape {
            Shape::Vec(shapes) => {
                for shape in shapes {
                    self.add(shape);
                }
            }
            Shape::Rect(rect) if rect.fill.is_opaque() => self.fills.push((rect.rect, rect.fill)),
            Shape::Text(text) => {
                let middle = text.visual_bounding_rect().center();
                let Some(&(_, behind)) = self.fills.iter().rfind(|(rect, _)| rect.contains(middle)) else { return };
                let vertices = text
                    .galley
                    .rows
                    .iter()
                    .flat_map(|row| &row.visuals.mesh.vertices[row.visuals.glyph_vertex_range.clone()]);
                for vertex in vertices {
                    let own = Some(vertex.color).filter(|&colour| colour != Color32::PLACEHOLDER);
                    let ink = text.override_text_color.or(own).unwrap_or(text.fallback_color);
                    // What is disabled is drawn faint, and is exempt.
                    if ink.is_opaque() {
                        self.contrasts.push((text.galley.text().into(), contrast(ink, behind)));
                    }
                }
            }
            _ => {}
        }
    }
}

#[track_caller]
fn assert_all_text_is_legible(window: &mut Window) {
    // Dialogs and menus fade in.
    window.harness.run_steps(20);
    let mut inspection = Inspection::default();
    for clipped in &window.harness.output().shapes {
        inspection.add(&clipped.shape);
    }
    inspection.contrasts.dedup();
    assert!(inspection.contrasts.len() > 30);
    inspection.contrasts.retain(|&(_, contrast)| contrast < LEAST_CONTRAST);
    assert_eq!(inspection.contrasts, []);
}

#[test]
fn all_text_meets_wcag_aa_in_both_themes() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    for _ in ["dark", "light"] {
        window.click("Open Genesis particle alone").wait_for("6 Glider").click("8 Block").click("Beehive");
        assert_all_text_is_legible(&mut window);
        assert_all_text_is_legible(window.key(Key::Escape).click("View"));
        assert_all_text_is_legible(window.key(Key::Escape).press(Modifiers::COMMAND, Key::P));
        assert_all_text_is_legible(window.key(Key::Escape).write("?"));
        assert_all_text_is_legible(window.key(Key::Escape).click("Rule…").write("B9"));
        window.key(Key::Escape).command("Dark");
    }
}
