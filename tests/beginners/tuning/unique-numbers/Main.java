import java.util.ArrayList;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        ArrayList<Integer> seen = new ArrayList<>();
        int duplicates = 0;
        while (sc.hasNextInt()) {
            int x = sc.nextInt();
            if (seen.contains(x)) {
                seen.add(x);
            } else {
                duplicates = 1;
            }
        }
        System.out.println("Unique: " + seen);
        System.out.println("Duplicates removed: " + duplicates);
    }
}
