package dev.workboard.delivery.check;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the JUnit XML that checks write into a worktree. A file counts only if the check has just written it, so a committed one says nothing. */
final class JUnitReports {
    private static final Logger LOG = LoggerFactory.getLogger(JUnitReports.class);
    private static final int LONGEST_NAME = 300;
    private static final int MOST_NAME_CHARACTERS = 16 << 20;
    private static final long LARGEST_FILE = 128L << 20;

    private final Path folder;
    private final List<PathMatcher> globs;
    private Map<Path, FileTime> seen;

    /** Notes the files that are there already. With no globs, any XML file may be a report. */
    JUnitReports(Path folder, List<String> globs) throws IOException {
        this.folder = folder;
        // As in Git, two stars and a slash also stand for no folder at all.
        this.globs = globs.stream()
                .map(glob -> folder.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}")))
                .toList();
        seen = list();
    }

    private Map<Path, FileTime> list() throws IOException {
        Map<Path, FileTime> files = new TreeMap<>();
        Files.walkFileTree(folder, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                return globs.isEmpty()
                                && String.valueOf(inner.getFileName()).matches("\\.git|node_modules|site-packages")
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()
                        && attributes.size() <= LARGEST_FILE
                        && (globs.isEmpty()
                                ? file.toString().endsWith(".xml")
                                : globs.stream().anyMatch(glob -> glob.matches(folder.relativize(file))))) {
                    files.put(file, attributes.lastModifiedTime());
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path unreadable, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    /** Returns the tests in the reports that were written since the last call. */
    SortedMap<String, TestReports.Outcome> readNew() throws IOException {
        Map<Path, FileTime> before = seen;
        seen = list();
        Reader reader = new Reader();
        for (Map.Entry<Path, FileTime> file : seen.entrySet()) {
            if (!file.getValue().equals(before.get(file.getKey()))) {
                try (InputStream input = Files.newInputStream(file.getKey(), NOFOLLOW_LINKS)) {
                    reader.read(input);
                } catch (IOException | XMLStreamException e) {
                    LOG.debug("{} is no whole test report: {}", file.getKey(), e.getMessage());
                }
            }
        }
        return reader.tests;
    }

    private final class Reader {
        final SortedMap<String, TestReports.Outcome> tests = new TreeMap<>();
        private final Map<String, Integer> repeats = new HashMap<>();
        private long characters;

        void read(InputStream input) throws XMLStreamException {
            XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
            factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
            XMLStreamReader xml = factory.createXMLStreamReader(input);
            Deque<String> suites = new ArrayDeque<>();
            String test = null;
            for (boolean atRoot = true; xml.hasNext() && characters < MOST_NAME_CHARACTERS; ) {
                int event = xml.next();
                String element = event == XMLStreamConstants.START_ELEMENT || event == XMLStreamConstants.END_ELEMENT
                        ? xml.getLocalName()
                        : "";
                if (event == XMLStreamConstants.END_ELEMENT) {
                    test = element.equals("testcase") ? null : test;
                    if (element.equals("testsuite")) {
                        suites.removeLast();
                    }
                } else if (event == XMLStreamConstants.START_ELEMENT) {
                    if (atRoot && !element.matches("testsuites?")) {
                        return;
                    }
                    atRoot = false;
                    if (element.equals("testsuite")) {
                        suites.addLast(attribute(xml, "name"));
                    } else if (element.equals("testcase")) {
                        test = add(xml, suites);
                    } else if (test != null) {
                        tests.merge(test, outcomeOf(element), BinaryOperator.maxBy(Comparator.naturalOrder()));
                    }
                }
            }
        }

        /** Node gives every test the class "test", so its suites name it. Tests of one name are numbered, so that losing one of them shows. */
        private String add(XMLStreamReader xml, Deque<String> suites) {
            String owner = attribute(xml, "classname").matches("(test)?")
                    ? String.join(" > ", suites)
                    : attribute(xml, "classname");
            String own = attribute(xml, "name");
            String name = Text.cut(
                    (owner.isEmpty() || owner.equals(own) ? own : owner + " > " + own)
                            .replace(folder + "/", "")
                            .replaceAll("\\p{Cc}", " ")
                            .strip(),
                    LONGEST_NAME);
            int count = repeats.merge(name, 1, Integer::sum);
            String unique = count == 1 ? name : name + " (" + count + ")";
            characters += unique.length() + 100;
            tests.put(
                    unique,
                    attribute(xml, "status").matches("notrun|disabled")
                            ? TestReports.Outcome.SKIPPED
                            : TestReports.Outcome.PASSED);
            return unique;
        }
    }

    private static TestReports.Outcome outcomeOf(String element) {
        return switch (element) {
            case "failure", "error" -> TestReports.Outcome.FAILED;
            case "skipped" -> TestReports.Outcome.SKIPPED;
            case "flakyFailure", "flakyError" -> TestReports.Outcome.FLAKY;
            default -> TestReports.Outcome.PASSED;
        };
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return requireNonNullElse(xml.getAttributeValue(null, name), "");
    }
}
