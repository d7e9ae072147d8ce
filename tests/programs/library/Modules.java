import java.io.StringReader;
import java.io.StringWriter;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Timestamp;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** java.xml and java.sql. */
public class Modules {
    public static void main(String[] args) throws Exception {
        var builder = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        Document map = builder.parse(new InputSource(new StringReader("<map><tile x='1'>a &amp; b</tile></map>")));
        map.getDocumentElement().appendChild(map.createElement("exit"));
        System.out.println(XPathFactory.newInstance().newXPath().evaluate("//tile[@x=1]", map));
        StringWriter text = new StringWriter();
        TransformerFactory.newInstance().newTransformer().transform(new DOMSource(map), new StreamResult(text));
        System.out.println(text);
        try {
            builder.setErrorHandler(new DefaultHandler());
            builder.parse(new InputSource(new StringReader("<a></b>")));
        } catch (SAXException e) {
            System.out.println(e.getMessage());
        }
        System.out.println(Timestamp.valueOf("2020-02-29 12:30:00.5").toLocalDateTime());
        try {
            DriverManager.getConnection("jdbc:none:shop");
        } catch (SQLException e) {
            System.out.println(e.getMessage());
        }
    }
}
