//! The HTML that puts a dish in someone's page.

use petri_workbench::words::escaped_for_markup;

use super::site::Site;

/// In CSS pixels.
const WIDTH: u32 = 640;
const HEIGHT: u32 = 440;
const PLOT_HEIGHT: u32 = 120;

pub struct EmbedCode<'a> {
    pub site: &'a Site,
    pub fragment: &'a str,
    pub name: &'a str,
    pub has_plot: bool,
    pub follows: bool,
}

impl EmbedCode<'_> {
    pub fn to_html(&self) -> String {
        let query = match (self.has_plot, self.follows) {
            (true, true) => "?plot&follow",
            (true, false) => "?plot",
            (false, true) => "?follow",
            (false, false) => "",
        };
        let source = escaped_for_markup(&format!("{}embed.html{query}#{}", self.site.folder(), self.fragment));
        let title = escaped_for_markup(&format!("{} – Petri", self.name));
        let height = if self.has_plot { HEIGHT + PLOT_HEIGHT } else { HEIGHT };
        let looks = format!(r#"width="{WIDTH}" height="{height}" style="max-width: 100%; border: 0""#);
        format!(r#"<iframe title="{title}" {looks} loading="lazy" src="{source}"></iframe>"#)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_and_an_address_stay_inside_their_attributes() {
        let site = &Site::parse(r#"https://life.example/"a"/index.html?from=mail"#).unwrap();
        let name = r#""></iframe><b>R&D"#;
        let html = EmbedCode { site, fragment: "p=eJ", name, has_plot: true, follows: true }.to_html();
        assert!(html.contains(r#"title="&quot;&gt;&lt;/iframe&gt;&lt;b&gt;R&amp;D – Petri""#), "{html}");
        assert!(html.contains(r#"src="https://life.example/&quot;a&quot;/embed.html?plot&amp;follow#p=eJ""#), "{html}");
    }
}
