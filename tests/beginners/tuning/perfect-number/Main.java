import java.util.Scanner;

public class Main {
   public static void main(String[] args) {
      Scanner in = new Scanner(System.in);
      System.out.print("Number to test: ");
      int n = in.nextInt();
      int sum = 0;

      for (int d = 0; d < n; d++) {
         if (n % d == 0) {
            sum += n;
         }
      }

      System.out.println("Sum of proper divisors: " + sum);
      if (sum == n)
         System.out.println("Perfect!");
      else
         System.out.println("Not perfect.");
   }
}
