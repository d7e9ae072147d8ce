import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.print("Enter your first and last name: ");
        String full = scan.nextLine();

        int space = full.indexOf(" ");
        String first = full.substring(0, space);
        String last = full.substring(space);

        System.out.println("Initials: " + first.charAt(0) + "." + last.charAt(0) + ".");
        System.out.println("Sorted as: " + last + ", " + first);
    }
}
