// Each of our parsers as a function of any bytes, for libFuzzer and for the ordinary tests.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace notspot::fuzz {

using Target = void (*)(const std::string& bytes);

// By name, which is also that of its folder under inputs/.
const std::map<std::string, Target>& targets();

// Whether the bytes were accepted. A refusal is an InputError; anything else that is thrown is a
// defect, as is a result that breaks one of the parser's promises.
bool feed(Target target, const std::string& bytes);

}  // namespace notspot::fuzz
