#include "app/cli/usage.h"

#include <CLI/CLI.hpp>

#include <sstream>

namespace whorl::app {
namespace {

Argument argument_of(const CLI::Option& option) {
    Argument argument{{}, "", option.get_description()};
    for (const std::string& name : option.get_snames()) argument.names.push_back("-" + name);
    for (const std::string& name : option.get_lnames()) argument.names.push_back("--" + name);
    if (argument.names.empty())
        argument.value = option.get_name();
    else if (option.get_items_expected_max() > 0)
        argument.value = option.get_type_name();
    return argument;
}

} // namespace

Usage usage_of(const CLI::App& command) {
    Usage usage{command.get_name(), command.get_description()};
    std::istringstream footer(command.get_footer());
    for (std::string line; std::getline(footer, line);)
        if (line.starts_with("  ")) usage.examples.push_back(line.substr(2));
    for (const CLI::Option* option : command.get_options())
        usage.arguments.push_back(argument_of(*option));
    for (const CLI::App* inner : command.get_subcommands({}))
        usage.commands.push_back(usage_of(*inner));
    return usage;
}

} // namespace whorl::app
