package dev.workboard.workers.isolation;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The formats of package managers' settings. Each can copy a file with only some of its settings, and no comments. */
enum SettingsFormat {
    /** A setting on each line, perhaps in sections, as npm, Yarn 1, pip and Go have it. */
    INI,
    PROPERTIES,
    TOML,
    YAML,
    XML,
    /** A program, which cannot be taken apart. It is copied only if nothing in it speaks of credentials. */
    SCRIPT;

    private static final Pattern INI_NAME = Pattern.compile("\\s*\"?([^\\s=\"]*?)\"?(?:\\s*=|:?\\s|:?$).*");
    private static final Pattern CREDENTIALS = Pattern.compile("(?i)passw|credential|token|secret|key|auth");

    /** @param wanted is given the name of each setting; that of a nested one is its path, such as {@code http/proxy} */
    String keepOnly(String text, Predicate<String> wanted) throws IOException {
        return switch (this) {
            case INI -> ini(text, wanted);
            case PROPERTIES -> properties(text, wanted);
            case TOML -> tree(TomlMapper.shared(), text, wanted);
            case YAML -> tree(YAMLMapper.shared(), text, wanted);
            case XML -> xml(text, wanted);
            case SCRIPT -> CREDENTIALS.matcher(text).find() ? "" : text;
        };
    }

    private static String ini(String text, Predicate<String> wanted) {
        StringBuilder kept = new StringBuilder();
        boolean keeping = false;
        for (String line : text.lines().toList()) {
            if (line.isBlank() || line.matches("\\s*[#;].*")) {
                continue;
            }
            // A list goes on over indented lines, each of which holds an address, a host or a path.
            boolean continues = line.matches("\\s+[^\\s=]+\\s*");
            if (!continues) {
                keeping = line.matches("\\[[\\w:.-]+]\\s*")
                        || wanted.test(INI_NAME.matcher(line).replaceFirst("$1"));
            }
            if (keeping) {
                kept.append(line.replaceFirst("\\s[#;].*", "")).append('\n');
            }
        }
        return kept.toString();
    }

    private static String properties(String text, Predicate<String> wanted) throws IOException {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text));
        } catch (IllegalArgumentException e) {
            throw new IOException("it is not well-formed", e);
        }
        return properties.stringPropertyNames().stream()
                .filter(wanted)
                .sorted()
                .map(name -> name + "=" + properties.getProperty(name).replace("\\", "\\\\") + "\n")
                .collect(joining());
    }

    private static String tree(ObjectMapper mapper, String text, Predicate<String> wanted) throws IOException {
        try {
            JsonNode root = mapper.readTree(text);
            return root.isObject() && prune(root, "", wanted) ? mapper.writeValueAsString(root) : "";
        } catch (JacksonException e) {
            throw new IOException("it is not well-formed", e);
        }
    }

    /** Removes what is not wanted, and returns whether anything is left. */
    private static boolean prune(JsonNode node, String path, Predicate<String> wanted) {
        if (node instanceof ObjectNode object) {
            object.properties().removeIf(entry -> !prune(entry.getValue(), below(path, entry.getKey()), wanted));
        } else if (node instanceof ArrayNode array) {
            array.removeIf(element -> !prune(element, path, wanted));
        } else {
            return wanted.test(path);
        }
        return !node.isEmpty();
    }

    private static String xml(String text, Predicate<String> wanted) throws IOException {
        try {
            DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultInstance();
            parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            parsers.setIgnoringComments(true);
            parsers.setCoalescing(true);
            DocumentBuilder parser = parsers.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            Document document = parser.parse(new InputSource(new StringReader(text)));
            prune(document.getDocumentElement(), "", wanted);
            StringWriter kept = new StringWriter();
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(document.getDocumentElement()), new StreamResult(kept));
            return kept.toString();
        } catch (ParserConfigurationException | SAXException | TransformerException e) {
            throw new IOException("it is not well-formed", e);
        }
    }

    private static boolean prune(Element element, String path, Predicate<String> wanted) {
        for (int i = element.getChildNodes().getLength() - 1; i >= 0; i--) {
            Node child = element.getChildNodes().item(i);
            boolean keep = child instanceof Element inner
                    ? prune(inner, below(path, inner.getTagName()), wanted)
                    : child instanceof Text text && !text.getData().isBlank() && wanted.test(path);
            if (!keep) {
                element.removeChild(child);
            }
        }
        return element.hasChildNodes();
    }

    private static String below(String path, String name) {
        return path.isEmpty() ? name : path + "/" + name;
    }
}
