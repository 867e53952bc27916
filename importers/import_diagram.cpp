#include "importers/import_diagram.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

#include "base/lists.h"
#include "base/text/text.h"
#include "importers/flatten.h"
#include "importers/labels.h"
#include "importers/lanes.h"
#include "importers/look_alikes.h"
#include "importers/names.h"
#include "importers/omissions.h"
#include "importers/scripts.h"

namespace notspot {
namespace {

void keep_one_page(Diagram& diagram, const std::string& wanted) {
  const std::vector<std::string> pages = mapped(diagram.pages, &DiagramPage::name);
  std::size_t page = std::find(pages.begin(), pages.end(), wanted) - pages.begin();
  for (std::size_t n = 0; n < pages.size() && page == pages.size(); ++n)
    if (wanted == std::to_string(n + 1)) page = n;
  if (page == pages.size()) {
    throw InputError{{"--page"},
                     fmt::format("unknown page '{}'", wanted),
                     pages.empty() ? "this file has no pages" : suggestion(wanted, pages)};
  }
  diagram.remove(mapped(diagram.nodes, [&](const auto& node) { return node.sheet != page; }));
  for (std::size_t other = 0; other < pages.size(); ++other)
    if (other != page) diagram.pages[other].warnings.clear();
}

void tidy_labels(Diagram& diagram) {
  for (DiagramNode& node : diagram.nodes) {
    take_settings(node.label, node.settings, node.where);
    for (std::string* text : {&node.label, &node.setup, &node.action}) *text = one_line(*text);
  }
  for (DiagramEdge& edge : diagram.edges) {
    for (std::string* text : {&edge.name, &edge.label, &edge.guard, &edge.action}) {
      take_settings(*text, edge.settings, edge.where);
      *text = one_line(*text);
    }
  }
}

// Sheets have coordinates of their own, so each is moved below the one before.
void stack_sheets(Diagram& diagram, const FlatGraph& flat) {
  constexpr double gap = 150, farthest = 1e6;
  std::map<std::size_t, std::vector<DiagramPoint*>> sheets;
  for (const NodeId id : flat.steps) {
    std::optional<DiagramPoint>& centre = diagram.nodes[id].centre;
    if (centre && !(std::hypot(centre->x, centre->y) < farthest)) centre.reset();
    if (centre) sheets[diagram.nodes[id].sheet].push_back(&*centre);
  }
  std::optional<double> bottom;
  for (const auto& [sheet, points] : sheets) {
    const auto [top, low] = std::minmax_element(points.begin(), points.end(),
                                                [](auto* a, auto* b) { return a->y < b->y; });
    const double shift = bottom ? *bottom + gap - (*top)->y : 0;
    for (DiagramPoint* point : points) point->y += shift;
    bottom = (*low)->y;
  }
}

std::vector<SketchTransition> transitions_of(const FlatGraph& flat) {
  const auto step_of = [&](NodeId id) -> StepId {
    return std::lower_bound(flat.steps.begin(), flat.steps.end(), id) - flat.steps.begin();
  };
  std::vector<SketchTransition> transitions;
  std::map<std::pair<StepId, StepId>, std::vector<std::size_t>> between;
  for (const FlatEdge& edge : flat.edges) {
    between[{step_of(edge.from), step_of(edge.to)}].push_back(transitions.size());
    transitions.push_back({step_of(edge.from),
                           step_of(edge.to),
                           edge.name,
                           edge.label,
                           edge.outage,
                           {},
                           edge.when,
                           edge.set});
  }
  // Parallel transitions differ by id.
  for (const auto& [steps, parallel] : between) {
    if (parallel.size() == 1) continue;
    std::vector<std::string> ids;
    for (const std::size_t i : parallel) {
      const std::string& own = transitions[i].id.empty() ? transitions[i].label : transitions[i].id;
      ids.push_back(own.empty() ? fmt::format("way {}", ids.size() + 1) : own);
    }
    ids = made_unique(std::move(ids));
    for (std::size_t n = 0; n < ids.size(); ++n) transitions[parallel[n]].id = ids[n];
  }
  return transitions;
}

EndpointClues clues_of(const Diagram& diagram, const FlatGraph& flat) {
  EndpointClues clues;
  for (StepId step = 0; step < flat.steps.size(); ++step) {
    const DiagramNode& node = diagram.nodes[flat.steps[step]];
    const bool outermost = !flat.sub_process[flat.steps[step]];
    if (node.is_start) clues.starts.push_back(step);
    if (outermost && node.role == NodeRole::initial) clues.initials.push_back(step);
    if (node.is_end || (outermost && node.role == NodeRole::final)) clues.ends.push_back(step);
    clues.sheets.push_back(node.sheet);
    clues.aliases.push_back(node.id);
  }
  return clues;
}

void warn_of_alike_devices(const Diagram& diagram, ImportedDiagram& imported) {
  LookAlikes look_alikes;
  for (const SketchDevice& device : imported.sketch.devices) {
    const std::optional<std::string> alike = look_alikes.add(device.name);
    if (!alike) continue;
    const auto lane = std::ranges::find_if(diagram.nodes, [&](const DiagramNode& node) {
      return node.role == NodeRole::lane && (node.label == device.name || node.label == *alike);
    });
    imported.warnings.push_back(
        {lane == diagram.nodes.end() ? Location{} : lane->where,
         fmt::format("'{}' looks like '{}', but is another device", *alike, device.name)});
  }
}

}  // namespace

ImportedDiagram import_diagram(Diagram diagram, const ImportOptions& options,
                               const std::string& file) {
  if (options.page) keep_one_page(diagram, *options.page);
  for (const DiagramPage& page : diagram.pages)
    diagram.warnings.insert(diagram.warnings.end(), page.warnings.begin(), page.warnings.end());
  tidy_labels(diagram);
  std::vector<guards::Variable> variables = translate_scripts(diagram);
  const FlatGraph flat = flatten(diagram);
  if (flat.steps.empty()) throw InputError{{file}, "the diagram has no steps"};
  const std::vector<std::string> names = name_nodes(diagram, flat);
  for (const std::string& assignment : options.outages)
    assign_outage(diagram, flat, names, assignment);
  stack_sheets(diagram, flat);
  warn_of_omissions(diagram, flat, names);

  ImportedDiagram imported{.warnings = std::move(diagram.warnings)};
  Sketch& sketch = imported.sketch;
  const std::filesystem::path path{file};
  sketch.comment = fmt::format("Imported from {}.", path.filename().string());
  for (const std::string& name : {diagram.name, path.stem().string(), std::string{"imported"}})
    if (sketch.name.empty()) sketch.name = one_line(name);
  for (const NodeId id : flat.steps) {
    const DiagramNode& node = diagram.nodes[id];
    sketch.steps.push_back({.name = names[id],
                            .duration = node.settings.duration,
                            .outage = node.settings.outage,
                            .layout = node.centre,
                            .set = node.set});
  }
  assign_devices(sketch, diagram, flat);
  warn_of_alike_devices(diagram, imported);
  sketch.transitions = transitions_of(flat);
  sketch.variables = std::move(variables);
  sketch.unmodelled = list_unmodelled(diagram, names);
  imported.candidates =
      settle_endpoints(sketch, clues_of(diagram, flat), options.endpoints, file, imported.warnings);
  return imported;
}

}  // namespace notspot
