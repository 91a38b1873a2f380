### Model-translated from English. No native speaker has checked it.

## Names

speaker-Player = أنت
speaker-Baker = أوديل
speaker-Smith = بران
speaker-Child = بيب
speaker-Elder = هستر
speaker-Lamplighter = كورين
speaker-Innkeeper = مارلو
speaker-Pedlar = تامسين
speaker-Wits = فطنتك
speaker-Tom = رسالة توم
fact-charm = الجاذبية
fact-wits = الفطنة
fact-took_bun = رائحة العسل

## When free talk has no answer

unanswered-Innkeeper = هذا ليس في دفتري.

## What to do next

goal-baker = اسأل الخبازة عن الطرد
goal-smith = دع الحداد يزن الطرد
goal-elder = خذ المدقّة إلى هستر عند البئر
goal-inn = اسأل في النُّزل عمّن طلبها
goal-bakehouse = ابحث عن أوديل في المخبز
goal-letter = خذ رسالة توم إلى هستر
goal-dusk = انتظر الغروب مع هستر
goal-fair = الحق بهستر عند البئر
goal-none = ابقَ ما شئت

## Help

help-help = المساعدة
help-walk = المشي
help-drag = اسحب للمشي
help-arrows = الأسهم
help-look = النظر حولك
help-talk = الحديث
help-settings = الإعدادات
help-backlog = السجل
help-hurry = تسريع الوقت
help-rain = المطر
help-editor = المحرّر
help-stages = تشغيل المسارح أو إيقافها
help-gizmos = إظهار المسارح
help-save = الحفظ
help-load = التحميل

## Notes

note-saved = تم الحفظ
note-loaded = تم التحميل
note-not-saved = تعذّر حفظ اللعبة
note-not-loaded = تعذّرت قراءة ملف الحفظ
note-no-save = لا يوجد ملف حفظ بعد
note-paused = متوقف مؤقتًا
note-stages-on = المسارح تعمل
note-stages-off = المسارح متوقفة

## Themes, and their icons for screen readers

theme-plain = بسيط
theme-cinema = سينما
theme-quest = مغامرة
theme-novel = رواية
icon-penny = عملة

## Captions

sound-shutter = مصراع نافذة يصفق
sound-bell = الجرس يدق عشر دقات
sound-handbell = جرس صغير جدًا يرن

## The last card

ending-hester = عشر دقات
ending-pip = قدمان في الهواء
ending-nobody = ربما
ending-of-three = واحدة من ثلاث نهايات
ending-again = العب من جديد
ending-stay = ابقَ قليلًا
