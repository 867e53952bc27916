#include <csignal>
#include <filesystem>

#include "base/system/files.h"
#include "base/text/spellings.h"
#include "base/text/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/generator_arguments.h"
#include "cli/output_file.h"
#include "model/doubts.h"
#include "model/keys/values.h"
#include "report/process_graph.h"
#include "report/suite_listing.h"
#include "report/ttcn3/suite_module.h"

namespace notspot {
namespace {

enum class SuiteFormat { text, json, csv, xml, dot, svg, ttcn3 };

const Choices<SuiteFormat> suite_formats{{"text", SuiteFormat::text},  {"json", SuiteFormat::json},
                                         {"csv", SuiteFormat::csv},    {"xml", SuiteFormat::xml},
                                         {"dot", SuiteFormat::dot},    {"svg", SuiteFormat::svg},
                                         {"ttcn3", SuiteFormat::ttcn3}};

// While one lives, the first Ctrl-C only ends the search.
class SearchInterrupt {
 public:
  SearchInterrupt() {
    struct sigaction action {};
    action.sa_handler = [](int) { pressed_ = 1; };
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(SIGINT, &action, &before_);
  }
  ~SearchInterrupt() { sigaction(SIGINT, &before_, nullptr); }
  SearchInterrupt(const SearchInterrupt&) = delete;
  SearchInterrupt& operator=(const SearchInterrupt&) = delete;

  static bool pressed() { return pressed_ != 0; }

 private:
  static inline volatile std::sig_atomic_t pressed_ = 0;
  struct sigaction before_ {};
};

class GenerateCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    generator_.declare(arguments);
    seed_.declare(arguments);
    arguments.option("--keep", "SUITE", keep_,
                     "Keep this suite's valid test cases, and add only what is missing");
    arguments.option("-o,--output", "FILE", output_, "Write the suite to a file");
    arguments.option("--format", "F", format_,
                     "text, json, csv, xml, dot, svg or ttcn3 (default: by the file's extension)");
    arguments.offer(names_of(suite_formats));
    arguments.option("--test", "ID", test_,
                     "The test case that dot and svg draw (default: the first)");
    arguments.option("--adapter", "MODULE", adapter_, "The TTCN-3 module that ttcn3 calls");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    GenerateOptions options = generator_.options(seed_.value());
    const SuiteFormat format = chosen_format();
    Scenario scenario = scenario_.load(generator_.overrides());
    if (output_) claim_output({"-o", *output_, files_read_for(scenario), json_});
    const SavedSuite saved = keep_ ? read_saved_suite(*keep_) : SavedSuite{};
    scenario = scenario_for_suite(std::move(scenario), saved, keep_.value_or(""));
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    for (const Diagnostic& doubt : doubts_about(scenario, zones)) print_warning(doubt);
    if (keep_) keep_valid(review_suite(scenario, zones, saved), options);

    const Suite suite = search(scenario, zones, std::move(options));
    const SuiteView view = view_of(scenario, zones, suite);
    const std::size_t excused = suite.too_long.size() + suite.undecided.size();
    if (view.coverage.missing.size() > excused && !suite.walk_steps)
      throw std::logic_error{"the suite misses " + view.coverage.missing.front()};
    show(view, format);
    warn_of_shortfalls(scenario, suite);
    // The listing says so itself.
    if (const std::string doubt = doubt_about_paths(scenario.process);
        !doubt.empty() && (json_ || (!output_ && format != SuiteFormat::text)))
      print_warning({{scenario.source.file}, doubt});
    if (suite.tests.empty() && all_limited_parts_out_of_reach(zones)) return ExitStatus::no_verdict;
    return excused == 0 ? ExitStatus::fine : ExitStatus::failed;
  }

 private:
  SuiteFormat chosen_format() const {
    SuiteFormat format = json_ ? SuiteFormat::json : SuiteFormat::text;
    if (format_)
      format = read_choice(option_entry("--format", *format_), suite_formats);
    else if (output_)
      format = format_of_file(*output_);
    if (json_ && !output_ && format != SuiteFormat::json)
      throw InputError{{"--json"}, "standard output cannot take two formats", "add -o FILE"};
    if (test_ && format != SuiteFormat::dot && format != SuiteFormat::svg)
      throw InputError{{"--test"}, "only a picture shows one test case", "add --format svg"};
    if (adapter_ && format != SuiteFormat::ttcn3)
      throw InputError{{"--adapter"}, "only a TTCN-3 module has an adapter", "add --format ttcn3"};
    if (adapter_ && !is_ttcn3_identifier(*adapter_))
      throw InputError{{"--adapter"}, "'" + printable(*adapter_) + "' is not a module's name"};
    return format;
  }

  static SuiteFormat format_of_file(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    if (extension == ".txt") return SuiteFormat::text;
    if (extension == ".ttcn") return SuiteFormat::ttcn3;
    if (extension == ".gv") return SuiteFormat::dot;
    for (const auto& [name, format] : suite_formats)
      if (extension == "." + std::string{name}) return format;
    return SuiteFormat::json;
  }

  static void keep_valid(const SuiteReview& review, GenerateOptions& options) {
    options.keep = review.valid_tests();
    options.retired_ids = review.obsolete_ids();
    for (const ReviewedTest& test : review.tests)
      if (!test.path) print_note("Dropped " + test.id + ": " + test.reason);
  }

  static Suite search(const Scenario& scenario, const Zones& zones, GenerateOptions options) {
    const SearchInterrupt interrupt;
    options.should_stop = [time_is_up = std::move(options.should_stop)] {
      return SearchInterrupt::pressed() || (time_is_up && time_is_up());
    };
    return generate_suite(scenario, zones, options);
  }

  void show(const SuiteView& view, SuiteFormat format) const {
    if (!output_) return write(view, format, print);
    std::string content;
    write(view, format, [&](std::string_view piece) { content += piece; });
    write_file_atomically(*output_, content);
    if (json_)
      write_suite_json(view, print);
    else
      print(suite_summary(view) + "Wrote " + printable(*output_) + "\n");
  }

  void write(const SuiteView& view, SuiteFormat format, const TextSink& sink) const {
    const Process& process = view.scenario.process;
    switch (format) {
      case SuiteFormat::text: return write_suite_text(view, sink);
      case SuiteFormat::json: return write_suite_json(view, sink);
      case SuiteFormat::csv: return write_suite_csv(view, sink);
      case SuiteFormat::xml: return write_suite_xml(view, sink);
      case SuiteFormat::dot: return sink(process_dot(process, view.zones, drawn_path(view.suite)));
      case SuiteFormat::ttcn3:
        return write_suite_ttcn3(
            view, output_ ? std::filesystem::path{*output_}.stem().string() : view.scenario.name,
            adapter_.value_or(""), sink);
      case SuiteFormat::svg: break;
    }
    const Drawing drawing = process_svg(process, view.zones, drawn_path(view.suite));
    if (drawing.svg.empty()) throw std::runtime_error{drawing.why_not};
    sink(drawing.svg);
  }

  std::optional<Path> drawn_path(const Suite& suite) const {
    std::vector<std::string> ids;
    for (const TestCase& test : suite.tests) {
      if (!test_ || test.id == *test_) return test.path;
      ids.push_back(test.id);
    }
    if (!test_) return std::nullopt;
    throw InputError{{"--test"},
                     "there is no test case '" + *test_ + "'",
                     ids.empty() ? "the suite is empty" : "the suite has " + abridged(ids, 10)};
  }

  ScenarioArguments scenario_;
  GeneratorArguments generator_;
  SeedArgument seed_;
  std::optional<std::string> keep_;
  std::optional<std::string> output_;
  std::optional<std::string> format_;
  std::optional<std::string> test_;
  std::optional<std::string> adapter_;
  bool json_ = false;
};

}  // namespace

CommandInfo generate_command() {
  return {"generate", "Make the shortest suite of test cases", std::make_unique<GenerateCommand>()};
}

}  // namespace notspot
