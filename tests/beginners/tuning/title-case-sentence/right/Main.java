import java.util.Scanner;

public class Main {
    static String capitalize(String w) {
        return w.substring(0, 1).toUpperCase() + w.substring(1).toLowerCase();
    }

    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.print("Enter a title: ");
        String line = scan.nextLine();
        String[] words = line.split(" ");
        String result = "";
        for (String word : words) {
            result += capitalize(word) + " ";
        }
        System.out.println(result.trim());
    }
}
