//! What the pictures of both games share.

use games_parse::{escape, shorten};

pub(crate) const INK: &str = "#22262e";
pub(crate) const FAINT_INK: &str = "#6b7280";

const TITLE_CHARS: usize = 60;

/// A picture in the making: one self-contained file with no script and no outside font.
#[derive(Debug, Default)]
pub(crate) struct Svg(String);

impl Svg {
    /// `markup` must hold no text from the input: that goes through [`Svg::text`].
    pub(crate) fn add(&mut self, markup: &str) {
        self.0 += markup;
        self.0.push('\n');
    }

    pub(crate) fn text(&mut self, (x, y): (usize, usize), attributes: &str, text: &str) {
        self.add(&format!(r#"<text x="{x}" y="{y}" {attributes}>{}</text>"#, escape_xml(text)));
    }

    /// Adds the heading, and returns the file's content.
    pub(crate) fn finish(
        mut self,
        width: usize,
        height: usize,
        title: &str,
        subtitle: &str,
    ) -> String {
        self.text((16, 30), r#"font-size="18" font-weight="bold""#, &shorten(title, TITLE_CHARS));
        self.text((16, 50), r#"font-size="13""#, subtitle);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="11" fill="{INK}">
<title>{}</title>
<rect width="{width}" height="{height}" fill="white"/>
{}</svg>
"#,
            escape_xml(title),
            self.0
        )
    }
}

/// `text`, safe as the content of an XML element.
pub fn escape_xml(text: &str) -> String {
    escape(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
