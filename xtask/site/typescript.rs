//! TypeScript to JavaScript, without Node. It checks no types: CI does that.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use oxc::allocator::Allocator;
use oxc::codegen::Codegen;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer::{TransformOptions, Transformer};

pub fn without_types(file: &Path) -> Result<String> {
    let (allocator, text) = (Allocator::default(), fs::read_to_string(file)?);
    let parsed = Parser::new(&allocator, &text, SourceType::ts().with_module(true)).parse();
    ensure!(parsed.diagnostics.is_empty(), "{}: {:?}", file.display(), parsed.diagnostics);
    let mut program = parsed.program;
    let scoping = SemanticBuilder::new().build(&program).semantic.into_scoping();
    let transformed = Transformer::new(&allocator, file, &TransformOptions::default())
        .build_with_scoping(scoping, &mut program);
    ensure!(
        transformed.diagnostics.is_empty(),
        "{}: {:?}",
        file.display(),
        transformed.diagnostics
    );
    Ok(Codegen::new().build(&program).code)
}
