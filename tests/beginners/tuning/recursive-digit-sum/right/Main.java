import java.util.Scanner;

public class Main {
   public static int digitSum(int n) {
      if (n == 0) {
         return 0;
      }
      return n % 10 + digitSum(n / 10);
   }

   public static void main(String[] args) {
      Scanner kb = new Scanner(System.in);
      System.out.print("Enter a positive integer: ");
      int value = kb.nextInt();
      System.out.println("The digits add up to " + digitSum(value));
   }
}
