import java.util.HashMap;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        HashMap<String, String> book = new HashMap<>();

        int n = sc.nextInt();
        for (int i = 0; i < n; i++) {
            String name = sc.next();
            String number = sc.next();
            book.put(number, name);
        }

        String query = sc.next();
        if (book.containsKey(query)) {
            System.out.println(query + ": " + book.get(query));
        } else {
            System.out.println("No entry for " + query);
        }
    }
}
