import java.util.List // error: `;` is missing [fix]
import java.util.function.Function;

class Syntax {
    int count = 1 // error: `;` is missing [fix]
    public public int twice; // error: written twice [fix]

    System.out.println("hello"); // error: outside any method
    count++;

    helper() {} // error: needs a result type [fix]

    void cutOff(); { // error: cuts the method off [fix]
    }

    void untyped(value) {} // error: needs a type and a name

    void semicolons() {
        int a = 1 // error: `;` is missing [fix]
        System.out.println(a) // error: `;` is missing [fix]
        System.out.println(a);
    }

    int brackets(int[] numbers) {
        System.out.println(Math.abs(1); // error: `)` is missing [fix]
        if (numbers.length > 0 { // error: `)` is missing [fix]
            numbers[0] = numbers[1; // error: `]` is missing [fix]
        } else {
            return 1;
        }
        if numbers == null { // error: in parentheses
            return 2;
        }
        return 1 + ; // error: Expected a value
    }

    void operators(int a) {
        a == 2; // error: To assign, write `=` [fix]
        a + 1; // error: not a statement
        System.out.println("a is " a); // error: an operator such as `+`
        Function<String, String> same = text => text; // error: arrow is `->` [fix]
    }

    void declarations() {
        int class = 1; // error: reserved word
        int numbers[5]; // error: not part of its type [fix]
        int[] sized = new int[2] {1, 2}; // error: not both
        Object object = new Object; // error: needs parentheses [fix]
        static int shared = 1; // error: cannot be `static` [fix]
        sized = {1, 2}; // error: write `new`
        System.out.println(sized.length + shared);
        void inner() { // error: inside another method
        }
    }

    void statements(int a, List<String> words) {
        if (a > 0) a++; a++;
        else a--; // error: has no `if`
        for (int i = 0, i < 3, i++) {} // error: Expected `;`
        for (word : words) {} // error: needs a type [fix]
        try { // error: needs a `catch`
        }
        while (a > 0) int b = 1; // error: Put braces
        switch (a) {
            case 1 -> return; // error: needs braces
            default -> {}
        }
    }
}
