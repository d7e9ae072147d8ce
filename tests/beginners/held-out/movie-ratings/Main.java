import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.print("Year released: ");
        int year = scan.nextInt();
        System.out.print("Title: ");
        String title = scan.nextLine();
        System.out.print("Stars (1-5): ");
        int stars = scan.nextInt();
        System.out.print("Comment: ");
        String comment = scan.nextLine();

        System.out.println(title + " (" + year + ") " + "*".repeat(stars));
        System.out.println("\"" + comment + "\"");
    }
}
