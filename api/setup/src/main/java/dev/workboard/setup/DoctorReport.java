package dev.workboard.setup;

import dev.workboard.client.PlainText;
import java.util.ArrayList;
import java.util.List;

/** What {@link Doctor} has found, as rows of a verdict, a subject and a sentence. */
public final class DoctorReport {
    private static final String PROBLEM = "PROBLEM";

    private final List<List<String>> rows = new ArrayList<>();

    public List<List<String>> rows() {
        return List.copyOf(rows);
    }

    public long problems() {
        return rows.stream().filter(row -> row.get(0).equals(PROBLEM)).count();
    }

    void ok(String subject, String text) {
        add("ok", subject, text);
    }

    void note(String subject, String text) {
        add("note", subject, text);
    }

    void problem(String subject, String text) {
        add(PROBLEM, subject, text);
    }

    /** Adds a line of a program's output to the row before. */
    void quote(String line) {
        add("", "", "| " + line);
    }

    private void add(String verdict, String subject, String text) {
        rows.add(List.of(verdict, PlainText.oneLine(subject), PlainText.oneLine(text)));
    }
}
