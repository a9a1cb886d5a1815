//! The address of the web version, which links lead to.

pub const EXAMPLE: &str = "https://example.org/petri/";

pub struct Site {
    address: String,
    host: String,
}

#[derive(Debug, thiserror::Error)]
#[error("Give a whole address, such as {EXAMPLE}")]
pub struct NotAnAddress;

impl Site {
    pub fn parse(text: &str) -> Result<Self, NotAnAddress> {
        let address = text.split('#').next().unwrap_or_default().trim();
        let rest = address.strip_prefix("https://").or_else(|| address.strip_prefix("http://")).ok_or(NotAnAddress)?;
        let host = rest.split(['/', '?']).next().unwrap_or_default();
        if host.is_empty() || address.contains(char::is_whitespace) {
            return Err(NotAnAddress);
        }
        Ok(Self { address: address.into(), host: host.to_lowercase() })
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    /// Where its files are, with a slash at the end.
    pub fn folder(&self) -> String {
        let path = self.address.split('?').next().unwrap_or_default();
        let folder =
            path.rsplit_once('/').filter(|(_, page)| page.ends_with(".html")).map_or(path, |(folder, _)| folder);
        format!("{}/", folder.trim_end_matches('/'))
    }

    /// Whether it means each reader's own computer.
    pub fn is_local(&self) -> bool {
        let name = self.host.split(':').next().unwrap_or_default();
        name == "localhost" || name.starts_with("127.") || self.host.starts_with("[::1]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_whole_and_may_be_local() {
        let is_local = |text| Site::parse(text).ok().map(|site| site.is_local());
        assert_eq!(is_local(" https://life.example/petri/#glider"), Some(false));
        assert_eq!(is_local("https://localhost.example"), Some(false));
        assert_eq!(is_local("http://LocalHost:8080/"), Some(true));
        assert_eq!(is_local("http://[::1]:8080"), Some(true));
        assert_eq!(is_local("life.example"), None);
        assert_eq!(is_local("https://"), None);
    }

    #[test]
    fn its_folder_is_the_same_however_the_page_is_named() {
        for page in ["", "/", "/index.html", "/?from=a/b.html"] {
            let site = Site::parse(&format!("https://life.example/petri{page}")).unwrap();
            assert_eq!(site.folder(), "https://life.example/petri/");
        }
    }
}
