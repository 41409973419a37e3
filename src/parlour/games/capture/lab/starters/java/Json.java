import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** As much JSON as a player needs, since Java comes with none and a league's builds can't download a library. */
public final class Json {
    private final Object value;

    private Json(Object value) {
        this.value = value;
    }

    /** The text must be valid and compact, as the lab's lines are. */
    public static Json parse(String text) {
        return new Parser(text).next();
    }

    /** A field that is missing reads as null. */
    public Json get(String name) {
        Json field = (Json) ((Map<?, ?>) value).get(name);
        return field == null ? new Json(null) : field;
    }

    public boolean isNull() {
        return value == null;
    }

    public boolean isTrue() {
        return Boolean.TRUE.equals(value);
    }

    public String text() {
        return (String) value;
    }

    public int integer() {
        return ((Number) value).intValue();
    }

    public Number number() {
        return (Number) value;
    }

    /** Null reads as an empty list. */
    public List<Json> list() {
        List<Json> items = new ArrayList<>();
        if (value != null) for (Object item : (List<?>) value) items.add((Json) item);
        return items;
    }

    public List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (Json item : list()) texts.add(item.text());
        return texts;
    }

    /** Takes maps, collections, strings, numbers, booleans, null, and whatever was parsed. */
    public static String write(Object value) {
        if (value instanceof Json) return write(((Json) value).value);
        if (value instanceof Map) {
            StringJoiner fields = new StringJoiner(",", "{", "}");
            ((Map<?, ?>) value).forEach((name, field) -> fields.add(quote(name.toString()) + ":" + write(field)));
            return fields.toString();
        }
        if (value instanceof Collection) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (Object item : (Collection<?>) value) items.add(write(item));
            return items.toString();
        }
        boolean isBare = value == null || value instanceof Number || value instanceof Boolean;
        return isBare ? String.valueOf(value) : quote(value.toString());
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            boolean isPlain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
            quoted.append(isPlain ? String.valueOf(letter) : String.format("\\u%04x", (int) letter));
        }
        return quoted.append('"').toString();
    }

    private static final class Parser {
        private final String text;
        private int at;

        Parser(String text) {
            this.text = text;
        }

        Json next() {
            if (takes("{")) {
                Map<String, Json> fields = new LinkedHashMap<>();
                while (!takes("}")) {
                    String name = next().text();
                    takes(":");
                    fields.put(name, next());
                    takes(",");
                }
                return new Json(fields);
            }
            if (takes("[")) {
                List<Json> items = new ArrayList<>();
                while (!takes("]")) {
                    items.add(next());
                    takes(",");
                }
                return new Json(items);
            }
            if (takes("\"")) return new Json(restOfString());
            if (takes("true")) return new Json(true);
            if (takes("false")) return new Json(false);
            if (takes("null")) return new Json(null);
            return new Json(number());
        }

        private boolean takes(String word) {
            boolean isNext = text.startsWith(word, at);
            if (isNext) at += word.length();
            return isNext;
        }

        private String restOfString() {
            StringBuilder letters = new StringBuilder();
            while (!takes("\"")) {
                if (takes("\\u")) letters.append((char) Integer.parseInt(text.substring(at, at += 4), 16));
                else if (takes("\\")) letters.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++))));
                else letters.append(text.charAt(at++));
            }
            return letters.toString();
        }

        private Number number() {
            int start = at;
            while (at < text.length() && "+-.eE0123456789".indexOf(text.charAt(at)) >= 0) at++;
            String digits = text.substring(start, at);
            try {
                return Long.valueOf(digits);
            } catch (NumberFormatException notWhole) {
                return Double.valueOf(digits);
            }
        }
    }
}
