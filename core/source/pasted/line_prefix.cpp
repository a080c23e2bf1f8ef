#include "source/pasted/line_prefix.h"

#include <algorithm>

#include "support/strings.h"

namespace irpad {
namespace {

/// No prefix is longer, so a line of megabytes is not searched to its end.
constexpr size_t kLongestPrefix = 400;

/// The rest of a line. A `take…` that fails leaves it as it was.
class PrefixScanner {
 public:
  explicit PrefixScanner(std::string_view line) : rest_(line) {}

  std::string_view rest() const { return rest_; }

  /// In `pattern`, `9` stands for any digits, `~` for any spaces, `w` for a name or path, and `L` for a level's letter.
  bool take(std::string_view pattern) {
    size_t at = 0;
    for (const char wanted : pattern) {
      const size_t begin = at;
      const bool isRun = wanted == '9' || wanted == '~' || wanted == 'w';
      while (at < rest_.size() && (isRun || at == begin) && matches(wanted, rest_[at])) ++at;
      if (at == begin && wanted != '~') return false;
    }
    rest_.remove_prefix(at);
    return true;
  }

  bool takeLevel() {
    for (const std::string_view level : {"DEBUG", "INFO", "WARNING", "WARN", "ERROR", "CRITICAL"}) {
      if (!rest_.starts_with(level)) continue;
      rest_.remove_prefix(level.size());
      return true;
    }
    return false;
  }

  /// time ::= (date (`T` | ` `))? hours `:` minutes `:` seconds fraction? zone?
  bool takeTime() {
    if (!take("9-9-9T9:9:9") && !take("9-9-9 9:9:9") && !take("9/9/9 9:9:9") && !take("9:9:9")) return false;
    takeFirstOf({".9", ",9"});
    takeFirstOf({"Z", "+9:9", "-9:9", "+9"});
    return true;
  }

  void takeFirstOf(std::initializer_list<std::string_view> patterns) {
    for (const std::string_view pattern : patterns) {
      if (take(pattern)) return;
    }
  }

 private:
  static bool matches(char wanted, char c) {
    switch (wanted) {
      case '9':
        return isDigit(c);
      case '~':
        return c == ' ';
      case 'w':
        return isLetter(c) || isDigit(c) || std::string_view("_./\\-").find(c) != std::string_view::npos;
      case 'L':
        return std::string_view("DIWEF").find(c) != std::string_view::npos;
      default:
        return c == wanted;
    }
  }

  std::string_view rest_;
};

/// `I0314 09:26:53.589793 4242 file.cc:59]`
bool takeGlogPrefix(PrefixScanner& line) {
  return line.take("L9 ") && line.takeTime() && (line.take(" ~w ~w:9]") || line.take(" ~w:9]"));
}

/// A time, in brackets or not, and the level and origin that a logger writes behind it.
bool takeTimestamp(PrefixScanner& line) {
  const bool hasBrackets = line.take("[");
  if (!line.takeTime() || (hasBrackets && !line.take("]"))) return false;
  if (line.take(": L w:9]") || line.take(" 9O") || line.take(" 9E")) return true;
  PrefixScanner further = line;
  further.takeFirstOf({" - w - ", " - ", " [~", " ~"});
  if (further.takeLevel()) {
    further.takeFirstOf({"] w:9 -", "]", " w:9]", " -", ":"});
    line = further;
  } else {
    line.take(":");
  }
  return line.rest().empty() || line.rest()[0] == ' ' || line.rest()[0] == '\t' || line.rest()[0] == '\r';
}

/// `INFO:absl:`, or JAX's `DEBUG:2025-03-14 09:26:53,589:jax._src.compiler:59:`
bool takePythonPrefix(PrefixScanner& line) {
  if (!line.takeLevel() || !line.take(":")) return false;
  return line.takeTime() ? line.take(":w:9:") : line.take("w:");
}

/// `[rank0]:`, or the job and the step that GitHub's command line writes before the time.
bool takeProcessPrefix(PrefixScanner& line) {
  if (line.take("[rank9]:")) return true;
  const std::string_view rest = line.rest();
  const size_t first = rest.find('\t');
  const size_t second = first == std::string_view::npos ? first : rest.find('\t', first + 1);
  if (second == std::string_view::npos || !isLetter(rest[0])) return false;
  line = PrefixScanner(rest.substr(second + 1));
  return line.takeTime();
}

size_t onePrefixLength(std::string_view line) {
  if (line.empty() || (!isDigit(line[0]) && !isLetter(line[0]) && line[0] != '[')) return 0;
  line = line.substr(0, kLongestPrefix);
  for (const auto takePrefix : {takeGlogPrefix, takeTimestamp, takePythonPrefix, takeProcessPrefix}) {
    PrefixScanner scanner(line);
    if (!takePrefix(scanner)) continue;
    scanner.take(" ");
    return line.size() - scanner.rest().size();
  }
  return 0;
}

std::string_view takeBlanks(std::string_view& text, size_t most = std::string_view::npos) {
  const std::string_view blanks = text.substr(0, std::min(most, text.find_first_not_of(" \t")));
  text.remove_prefix(blanks.size());
  return blanks;
}

/// A word, or else one character.
std::string_view takePiece(std::string_view& text) {
  takeBlanks(text);
  size_t length = 0;
  while (length < text.size() && (isLetter(text[length]) || isDigit(text[length]) || text[length] == '_')) ++length;
  const std::string_view piece = text.substr(0, std::max<size_t>(length, 1));
  text.remove_prefix(piece.size());
  return piece;
}

/// What a shell says before its `$`: `ann@box:~/work`, `[ann@box work]`, `~/work`, `bash-5.2`.
bool isShellPlace(std::string_view lead) {
  if (lead.find_first_of("\"{=<,") != std::string_view::npos) return false;
  const size_t host = lead.find('@');
  return (host != std::string_view::npos && host > 0 && (isLetter(lead[host - 1]) || isDigit(lead[host - 1]))) ||
         lead.starts_with('~') || lead.starts_with('/') || lead.find("sh-") != std::string_view::npos;
}

}  // namespace

size_t colourCodeLength(std::string_view text) {
  // Web pages show the escape character as a picture of it.
  constexpr std::string_view kPicture = "\u241B";
  size_t at = text.starts_with(kPicture) ? kPicture.size() : static_cast<size_t>(text.starts_with('\x1B'));
  if (at == 0 || at == text.size()) return 0;
  if (text.substr(at).starts_with("(B")) return at + 2;
  if (text[at] == ']') {  // A link or a title, which a bell or another escape ends.
    const size_t end = text.substr(0, kLongestPrefix).find_first_of("\a\x1B\n", at);
    if (end == std::string_view::npos || text[end] == '\n') return 0;
    return end + (text.substr(end).starts_with("\x1B\\") ? 2 : 1);
  }
  if (text[at++] != '[') return 0;
  while (at < text.size() && text[at] >= '0' && text[at] <= '?') ++at;
  return at < text.size() && isLetter(text[at]) ? at + 1 : 0;
}

size_t logPrefixLength(std::string_view line) {
  size_t length = 0;
  while (const size_t more = onePrefixLength(line.substr(length))) length += more;
  return length;
}

size_t quoteLength(std::string_view line) {
  const size_t mark = line.substr(0, 4).find_first_not_of(' ');
  if (mark == std::string_view::npos || line[mark] != '>') return 0;
  return mark + (line.substr(mark).starts_with("> ") ? 2 : 1);
}

size_t testNumberLength(std::string_view line) {
  PrefixScanner scanner(line);
  if (!scanner.take("9:") || (!scanner.rest().empty() && !scanner.take(" "))) return 0;
  return line.size() - scanner.rest().size();
}

size_t repeatedPrefixLength(std::string_view sample, std::string_view line) {
  const auto hasDigit = [](std::string_view word) { return std::any_of(word.begin(), word.end(), isDigit); };
  std::string_view rest = line;
  while (sample.find_first_not_of(" \t") != std::string_view::npos) {
    const std::string_view wanted = takePiece(sample);
    const std::string_view found = takePiece(rest);
    if (wanted != found && !(hasDigit(wanted) && hasDigit(found))) return 0;
  }
  if (!sample.empty() && !rest.empty() && takeBlanks(rest, sample.size()).empty()) return 0;
  return line.size() - rest.size();
}

size_t promptLength(std::string_view line) {
  if (line == ">>>") return line.size();
  if (line.starts_with("PS ")) return line.substr(0, kLongestPrefix).find('>') + 1;
  PrefixScanner scanner(line.substr(0, kLongestPrefix));
  const size_t size = scanner.rest().size();
  scanner.takeFirstOf({"In [9]:", "Out[9]:", ">>> ", "(gdb)", "(lldb)", "(Pdb)", "w:\\w>", "❯", "➜"});
  if (scanner.rest().size() < size) return size - scanner.rest().size();

  scanner.take("(w) ");  // Python's environment.
  const std::string_view rest = scanner.rest();
  const size_t sign = rest.find_first_of("$%#");
  if (sign == std::string_view::npos || (sign + 1 < rest.size() && rest[sign + 1] != ' ')) return 0;
  // Alone, a `#` begins a heading, and a `%` may be that of a mistyped value.
  const bool isPrompt =
      sign > 0 ? isShellPlace(rest.substr(0, sign))
               : rest[0] == '$' || (rest[0] == '%' && rest.size() > 2 && rest.find(" = ") == std::string_view::npos);
  return isPrompt ? size - rest.size() + sign + 1 : 0;
}

}  // namespace irpad
