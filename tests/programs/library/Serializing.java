import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/** Object streams. */
public class Serializing {
    static class Base {
        int made = 7;
    }

    static class Account extends Base implements Serializable {
        short balance = -300;
        double rate = 0.25;
        transient String secret = "hidden";
        Account self = this;
        Map<DayOfWeek, List<Long>> history = new HashMap<>(Map.of(DayOfWeek.MONDAY, new ArrayList<>(List.of(1L))));
    }

    record Pair(String name, int count) implements Serializable {}

    static Object copy(Object value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        Account account = (Account) copy(new Account());
        System.out.println(account.made + " " + account.balance + " " + account.rate + " " + account.secret);
        System.out.println((account.self == account) + " " + account.history);
        System.out.println(ObjectStreamClass.lookup(Account.class).getSerialVersionUID());
        System.out.println(copy(new Pair("pears", 3)));
        int captured = account.made;
        System.out.println(((IntSupplier) copy((IntSupplier & Serializable) () -> captured * 6)).getAsInt());
    }
}
