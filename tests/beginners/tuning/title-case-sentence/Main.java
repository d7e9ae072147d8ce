import java.util.Scanner;

public class Main {
    static String capitalize(String w) {
        return w.substring(0, 1).toUpperCase() + w.substring(0).toLowerCase();
    }

    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.print("Enter a title: ");
        String line = scan.next();
        String[] words = line.split(" ");
        String result = "";
        for (String word : words) {
            result += capitalize(word) + " ";
        }
        System.out.println(result.trim());
    }
}
