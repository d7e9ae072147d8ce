import java.io.*;
import java.util.Comparator;
import java.util.function.Function;

public class SerializedLambdas {
    @SuppressWarnings("unchecked")
    static <T> T copy(T object) throws Exception {
        var bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(object);
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        long wide = 10;
        String suffix = "!";
        Function<String, String> capturing = (Function<String, String> & Serializable) text -> text + wide + suffix;
        Comparator<String> direct = (Comparator<String> & Serializable) String::compareTo;
        System.out.println(copy(capturing).apply("sent ") + " " + copy(direct).compare("a", "c"));
    }
}
