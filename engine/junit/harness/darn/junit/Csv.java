package darn.junit;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The dialect of {@code @CsvSource} and {@code @CsvFileSource}. */
final class Csv {
    private final Plan source;
    private final String delimiter;
    private final String quote;
    private final boolean trims;

    private String text;
    private int at;

    Csv(Plan source) {
        this.source = source;
        delimiter = source.get("delimiterString", source.get("delimiter", ","));
        quote = source.get("quoteCharacter", source.get("annotation").equals("CsvSource") ? "'" : "\"");
        trims = source.get("ignoreLeadingAndTrailingWhitespace", "true").equals("true");
    }

    List<Object[]> rows() {
        List<Object[]> rows = source.has("textBlock") ? parse(source.get("textBlock"), true) : new ArrayList<>();
        for (String line : source.all("value")) {
            rows.addAll(parse(line, false));
        }
        return skip(rows, 0);
    }

    List<Object[]> rowsOfFiles(Class<?> testClass) throws IOException {
        Charset charset = Charset.forName(source.get("encoding", "UTF-8"));
        int skipped = Integer.parseInt(source.get("numLinesToSkip", "0"));
        List<Object[]> rows = new ArrayList<>();
        for (String resource : source.all("resources")) {
            try (InputStream stream = testClass.getResourceAsStream(resource)) {
                if (stream == null) {
                    throw new FileNotFoundException("There is no resource " + resource + " on the class path");
                }
                rows.addAll(skip(parse(new String(stream.readAllBytes(), charset), true), skipped));
            }
        }
        for (String file : source.all("files")) {
            rows.addAll(skip(parse(Files.readString(Path.of(file), charset), true), skipped));
        }
        return rows;
    }

    private List<Object[]> skip(List<Object[]> rows, int count) {
        int headers = source.get("useHeadersInDisplayName", "false").equals("true") ? 1 : 0;
        return rows.subList(Math.min(count + headers, rows.size()), rows.size());
    }

    private List<Object[]> parse(String lines, boolean hasComments) {
        text = lines.replace("\r\n", "\n");
        List<Object[]> rows = new ArrayList<>();
        for (at = 0; at < text.length(); at++) {
            if (hasComments && text.startsWith(source.get("commentCharacter", "#"), at)) {
                at = (text + "\n").indexOf('\n', at);
            } else if (text.charAt(at) != '\n') {
                List<Object> row = new ArrayList<>();
                do {
                    row.add(field());
                } while (eat(delimiter));
                rows.add(row.toArray());
            }
        }
        return rows;
    }

    private String field() {
        int start = at;
        while (!atFieldEnd() && text.charAt(at) <= ' ') {
            at++;
        }
        String quoted = eat(quote) ? restOfQuoted() : null;
        while (!atFieldEnd()) {
            at++;
        }
        String plain = text.substring(start, at);
        String value = quoted != null ? quoted : trims ? plain.trim() : plain;
        if (source.all("nullValues").contains(value) || quoted == null && value.isBlank()) {
            return null;
        }
        return value.isEmpty() ? source.get("emptyValue", "") : value;
    }

    private String restOfQuoted() {
        StringBuilder value = new StringBuilder();
        while (at < text.length()) {
            if (eat(quote + quote)) {
                value.append(quote);
            } else if (eat(quote)) {
                break;
            } else {
                value.append(text.charAt(at++));
            }
        }
        return value.toString();
    }

    private boolean atFieldEnd() {
        return at == text.length() || text.charAt(at) == '\n' || text.startsWith(delimiter, at);
    }

    private boolean eat(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }
}
