//! Links between the pages.

use super::{MANUAL, pages, read, root};

fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -".contains(c));
    String::from_iter(kept).trim().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut links = 0;
    for (page, text) in pages(&MANUAL).into_iter().chain(pages(&["results"])) {
        let targets = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in targets.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_heading = |line: &str| line.starts_with('#') && anchor(line) == heading;
            let leads =
                target.exists() && (heading.is_empty() || read(&target).lines().any(is_heading));
            assert!(leads, "{}: {link}", page.display());
            links += 1;
        }
    }
    assert!(links > 50);
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = read(&root().join("README.md"));
    for (page, _) in pages(&MANUAL[1..]).into_iter().chain(pages(&["docs"])) {
        let path = page.strip_prefix(root()).unwrap().to_str().unwrap().replace('\\', "/");
        assert!(readme.contains(&format!("]({path})")), "{path}");
    }
}
