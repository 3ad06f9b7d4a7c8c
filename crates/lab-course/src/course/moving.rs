//! Changes a few settings in the text of a `course.toml`, and keeps its comments and its order.

use itertools::Itertools;
use toml::Value;

use super::{CourseSettings, syntax};
use crate::Failure;

impl CourseSettings {
    /// The `text` of a course for a copy in another folder. Each of the `paths` is a setting's key,
    /// such as `roster` or `report.logo`, and its new value. The earlier years are left out.
    pub fn moved(text: &str, seed: u64, paths: &[(&str, String)]) -> Result<String, Failure> {
        let mut text = text.replace(['\u{A0}', '\u{3000}'], " ");
        let paths = paths
            .iter()
            .map(|(key, path)| (*key, Value::from(&**path).to_string()));
        let others = [("seed", seed.to_string()), ("earlier", "[]".to_owned())];
        for (key, value) in paths.chain(others) {
            let table = syntax::parse(&text)?;
            let old = match key.split('.').collect_tuple() {
                Some((outer, inner)) => table.get(outer).and_then(|it| it.get_ref().get(inner)),
                None => table.get(key),
            };
            let old = old.map(|it| it.span());
            drop(table);
            match old {
                Some(span) => text.replace_range(span, &value),
                None if key == "earlier" => {}
                None => text.insert_str(0, &format!("{key} = {value}\n")),
            }
        }
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_values_change() {
        let old = "format = 1\nroster = '../a.csv' # ours\nearlier = [\n'b']\n[report]\nlogo = 'c/d.png'\n";
        let paths = [
            ("roster", "名单.csv".to_owned()),
            ("report.logo", "d.png".to_owned()),
        ];
        let new = "seed = 5\nformat = 1\nroster = \"名单.csv\" # ours\nearlier = []\n[report]\nlogo = \"d.png\"\n";
        assert_eq!(CourseSettings::moved(old, 5, &paths).unwrap(), new);
    }
}
