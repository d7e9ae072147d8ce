import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner reader = new Scanner(System.in);
        System.out.print("Barcode: ");
        String code = reader.nextLine();
        int total = 0;
        for (int i = 0; i < code.length(); i++) {
            int digit = code.charAt(i);
            total += digit;
        }
        System.out.println("The digits add up to " + total);
    }
}
