import java.util.Arraylist; // error: Did you mean `ArrayList`? [fix]
import java.util.List;
import javafx.scene.Scene; // error: needs JavaFX
import javafx.stage.Stage;
import com.example.tools.Helper; // error: the package `com.example.tools`
import static java.lang.Math.sqr; // error: Did you mean `sqrt`? [fix]

class Names<T> {
    int count;
    static int early = Names.late + late; // error: declared further down
    static int late = late + 1; // error: its own initial value
    static T shared; // error: static code cannot use it

    class Inner {}

    static class Secret {
        private int hidden;
        private Secret() {}
    }

    int twice() { return count * 2; }

    void missingLibrary(Stage stage) {
        Scene scene = new Scene(Helper.make(x -> x.anything()));
        stage.show(scene.width + 1);
    }

    void unknown(int total) {
        Scanner in = new Scanner(System.in); // error: To use `java.util.Scanner`, import it [fix]
        string text = ""; // error: Did you mean `String`? [fix]
        List<int> numbers; // error: Use `Integer` [fix]
        List<String, String> pairs; // error: takes 1 type argument, not 2
        String<T> plain; // error: is not generic
        java.util.EnumSet<String> set; // error: needs its `E` to extend `Enum<E>`
        system.out.println(); // error: Did you mean `System`? [fix]
        totl++; // error: Did you mean `total`? [fix]
        total = twice; // error: is a method
        total = Integer; // error: is a class
        for (int i = 0; i < 1; i++) {}
        total = i; // error: only inside its own block
        int total = 0; // error: already a variable
        boolean yes = True; // error: Did you mean `true`? [fix]
        total = new Secret().hidden + "".hash; // error: `hash` is private in `String`
        new Math(); // error: is private
        new Object().clone(); // error: is protected
    }

    static void withoutObject() {
        count++; // error: `count` is not static [fix]
        Object self = this; // error: has no `this`
        Names.twice(); // error: not on the class
    }
}

class Owner {
    private class Part {}
    private void secret() {}

    static class Heir extends Owner {
        Object part = new Part();
    }

    <T extends Owner> void use(T owner) {
        owner.secret(); // error: a type variable does not have it
    }
}

class Outer {
    class Inner {}
    class Other {}

    public static void main(String[] arguments) {
        new Outer().new Other();
        new Inner(); // error: needs an object of `Outer`
        int local = 0;
        class Local { static Object make() { return new Local(); } } // error: cannot make one
        record Nested() { int get() { return local; } } // error: around this static code
    }
}
