//! Reading in C++, Java, Python and Rust.

use super::{Type, Variables, braced, indented};

pub(super) fn in_cpp(variables: &Variables) -> Vec<String> {
    let type_name = |it| match it {
        Type::Int => "int",
        Type::Long => "long long",
        Type::Double => "double",
        Type::Word | Type::Line => "std::string",
    };
    let scan = |index: &str| match variables.all[0].1 {
        Type::Line => {
            variables.each(|name, _| format!("std::getline(std::cin >> std::ws, {name}{index});"))
        }
        _ => {
            let places = variables.each(|name, _| format!(" >> {name}{index}"));
            vec![format!("std::cin{};", places.concat())]
        }
    };
    let declarations = match (&variables.count, &variables.width) {
        (None, _) => variables.runs("", |names, it| format!("{} {names};", type_name(it))),
        (Some(count), None) => variables.runs(&format!("({count})"), |names, it| {
            format!("std::vector<{}> {names};", type_name(it))
        }),
        (Some(count), Some(width)) => variables.each(|name, it| {
            let row = format!("std::vector<{}>", type_name(it));
            format!("std::vector<{row} > {name}({count}, {row}({width}));")
        }),
    };
    [declarations, for_each_item(variables, scan)].concat()
}

pub(super) fn in_java(variables: &Variables) -> Vec<String> {
    let type_name = |it| match it {
        Type::Int => "int",
        Type::Long => "long",
        Type::Double => "double",
        Type::Word | Type::Line => "String",
    };
    let next = |it| match it {
        Type::Int => "input.nextInt()",
        Type::Long => "input.nextLong()",
        // `nextDouble` wants a decimal comma in some countries.
        Type::Double => "Double.parseDouble(input.next())",
        Type::Word => "input.next()",
        Type::Line => "input.skip(\"\\\\s*\").nextLine()",
    };
    if variables.count.is_none() {
        return variables.each(|name, it| format!("{} {name} = {};", type_name(it), next(it)));
    }
    let lengths = variables.count.iter().chain(&variables.width);
    let (brackets, lengths): (String, String) = lengths.map(|it| ("[]", format!("[{it}]"))).unzip();
    let arrays = variables.each(|name, it| {
        let item = type_name(it);
        format!("{item}{brackets} {name} = new {item}{lengths};")
    });
    let scan = |index: &str| variables.each(|name, it| format!("{name}{index} = {};", next(it)));
    [arrays, for_each_item(variables, scan)].concat()
}

/// The loops of C++ and Java around the statements that `scan` writes for an index.
fn for_each_item(variables: &Variables, scan: impl Fn(&str) -> Vec<String>) -> Vec<String> {
    let each = |i, count, body| braced(&format!("for (int {i} = 0; {i} < {count}; {i}++)"), body);
    match (&variables.count, &variables.width) {
        (None, _) => scan(""),
        (Some(count), None) => each("i", count, scan("[i]")),
        (Some(count), Some(width)) => each("i", count, each("j", width, scan("[i][j]"))),
    }
}

pub(super) fn in_python(variables: &Variables) -> Vec<String> {
    let type_name = |it| match it {
        Type::Int | Type::Long => "int",
        Type::Double => "float",
        Type::Word | Type::Line => "str",
    };
    let next = |it| match it {
        Type::Word => "next(items)".to_owned(),
        Type::Line => "items.line()".to_owned(),
        _ => format!("{}(next(items))", type_name(it)),
    };
    if let Some(count) = &variables.count
        && variables.all.len() > 1
    {
        let mut lines = variables.each(|name, it| format!("{name}: list[{}] = []", type_name(it)));
        lines.push(format!("for _ in range({count}):"));
        lines.extend(indented(
            variables.each(|name, it| format!("{name}.append({})", next(it))),
        ));
        return lines;
    }
    variables.each(|name, it| {
        let lengths = variables.width.iter().chain(&variables.count);
        let list = |item, length| format!("[{item} for _ in range({length})]");
        format!("{name} = {}", lengths.fold(next(it), list))
    })
}

pub(super) fn in_rust(variables: &Variables) -> Vec<String> {
    let type_name = |it| match it {
        Type::Int | Type::Long => "i64",
        Type::Double => "f64",
        Type::Word | Type::Line => "String",
    };
    let next = |it| {
        if it == Type::Line {
            "input.line()"
        } else {
            "input.item()"
        }
    };
    if let Some(count) = &variables.count
        && variables.all.len() > 1
    {
        let vectors = variables
            .each(|name, it| format!("let mut {name}: Vec<{}> = Vec::new();", type_name(it)));
        let pushes = variables.each(|name, it| format!("{name}.push({});", next(it)));
        return [vectors, braced(&format!("for _ in 0..{count}"), pushes)].concat();
    }
    variables.each(|name, it| {
        let (mut whole_type, mut value) = (type_name(it).to_owned(), next(it).to_owned());
        for length in variables.width.iter().chain(&variables.count) {
            whole_type = format!("Vec<{whole_type}>");
            value = format!("(0..{length}).map(|_| {value}).collect()");
        }
        format!("let {name}: {whole_type} = {value};")
    })
}
