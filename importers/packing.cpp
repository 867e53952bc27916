#include "importers/packing.h"

#define ZLIB_CONST
#include <uriparser/Uri.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <iterator>

namespace notspot {
namespace {

InputError damaged_packing(const Location& where) {
  return {where, "the compressed data is damaged", "save the diagram again, uncompressed"};
}

// Returns zlib's last status.
int inflate_into(std::string& text, std::string_view packed, int window_bits, std::size_t limit) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  int status = inflateInit2(&stream, window_bits);
  std::array<char, 65536> buffer;
  for (text.clear(); status == Z_OK && text.size() <= limit;) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    status = inflate(&stream, Z_NO_FLUSH);
    text.append(buffer.data(), buffer.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  return status;
}

// Removes a field that ends in a zero byte from the front of a PNG chunk.
std::string_view take_png_field(std::string_view& data) {
  const std::string_view field = data.substr(0, data.find('\0'));
  data.remove_prefix(std::min(field.size() + 1, data.size()));
  return field;
}

}  // namespace

std::string inflated(std::string_view packed, const Location& where, std::size_t limit) {
  constexpr int any_header = MAX_WBITS + 32, no_header = -MAX_WBITS;
  std::string text;
  for (const int window_bits : {any_header, no_header}) {
    const int status = inflate_into(text, packed, window_bits, limit);
    if (text.size() > limit)
      throw InputError{where, "unpacked, the diagram is over the limit of 64 MiB"};
    if (status == Z_STREAM_END) return text;
  }
  throw damaged_packing(where);
}

std::string from_base64(std::string_view text, const Location& where) {
  namespace codes = boost::archive::iterators;
  std::string digits{text}, bytes;
  std::erase_if(digits, [](char c) { return c == '=' || c == ' ' || c == '\n' || c == '\t'; });
  try {
    std::copy_n(
        codes::transform_width<codes::binary_from_base64<const char*>, 8, 6>{digits.c_str()},
        digits.size() * 6 / 8, std::back_inserter(bytes));
  } catch (const codes::dataflow_exception&) {
    throw damaged_packing(where);
  }
  return bytes;
}

std::string from_percent_codes(std::string_view text) {
  std::string decoded{text};
  decoded.resize(uriUnescapeInPlaceA(decoded.data()) - decoded.data());
  return decoded;
}

std::string diagram_in_png(std::string_view png, const Location& where, std::size_t limit) {
  constexpr std::size_t signature = 8, chunk_frame = 12;
  for (std::size_t at = signature; at + chunk_frame <= png.size();) {
    std::size_t length = 0;
    for (const unsigned char byte : png.substr(at, 4)) length = length << 8 | byte;
    const std::string_view type = png.substr(at + 4, 4);
    std::string_view data = png.substr(at + 8, length);
    at += chunk_frame + length;
    const std::string_view key = take_png_field(data);
    if ((key != "mxfile" && key != "mxGraphModel" && key != "plantuml") || data.size() < 2)
      continue;
    if (type == "tEXt") return from_percent_codes(data);
    if (type == "zTXt") {
      std::string form = inflated(data.substr(1), where, limit);
      std::replace(form.begin(), form.end(), '+', ' ');
      return from_percent_codes(form);
    }
    const bool compressed = data[0] != 0;
    data.remove_prefix(2);
    take_png_field(data);  // The language,
    take_png_field(data);  // and the key in that language.
    return compressed ? inflated(data, where, limit) : std::string{data};
  }
  throw InputError{where, "the picture holds no copy of its diagram",
                   "import the file that it was exported from"};
}

}  // namespace notspot
