import java.util.Scanner;

public class Main {
   public static void main(String[] args) {
      Scanner sc = new Scanner(System.in);
      int month;
      do {
         System.out.print("Enter a month (1-12): ");
         month = sc.nextInt();
      } while (month < 1 && month > 12);

      int quarter = (month - 1) / 3 + 1;
      System.out.println("Month " + month + " is in quarter " + quarter);
   }
}
